#include "ffi/bad_addresses.hpp"

#include <pthread.h>

#include <array>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstring>

namespace gpulab::ffi {
namespace {

struct Landing;
std::atomic<Landing*> innermost = nullptr;
std::atomic<pthread_t> watched_thread;
std::array<struct sigaction, NSIG> earlier_handlers;
Fault last_fault;

struct Landing {
  sigjmp_buf place;
  Landing* outer = innermost.load(std::memory_order_relaxed);

  ~Landing() { innermost.store(outer, std::memory_order_relaxed); }
};

void on_signal(int signal, siginfo_t* details, void* context) {
  const bool is_fault = details->si_code > 0;  // rather than sent by kill
  if (is_fault && pthread_equal(watched_thread, pthread_self()) != 0 && innermost != nullptr) {
    last_fault = {signal, static_cast<const std::byte*>(details->si_addr)};
    siglongjmp(innermost.load()->place, 1);
  }
  const struct sigaction& earlier = earlier_handlers[signal];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(signal, &earlier, nullptr);
    if (!is_fault) std::raise(signal);  // a fault happens again by itself
  } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(signal, details, context);
  } else {
    earlier.sa_handler(signal);
  }
}

// SA_NODEFER leaves the signal mask alone, so that a call need not save it, which takes a system call.
bool install_handlers() {
  struct sigaction handler = {};
  handler.sa_sigaction = on_signal;
  handler.sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE}) sigaction(signal, &handler, &earlier_handlers[signal]);
  return true;
}

}  // namespace

std::optional<Fault> catch_fault(void (*action)(void*), void* context) {
  [[maybe_unused]] static const bool installed = install_handlers();
  Landing landing;
  if (sigsetjmp(landing.place, 0) != 0) return last_fault;
  watched_thread.store(pthread_self(), std::memory_order_relaxed);
  innermost.store(&landing, std::memory_order_release);
  action(context);
  return std::nullopt;
}

bool try_copy(void* destination, const void* source, std::size_t bytes) {
  return bytes == 0 || !catch_fault([&] { std::memmove(destination, source, bytes); });
}

bool is_readable(const void* address) {
  return !catch_fault(
      [&] { [[maybe_unused]] const char byte = *static_cast<const volatile char*>(address); });
}

std::optional<std::string> try_read_text(const void* address, std::size_t most) {
  const auto* characters = static_cast<const char*>(address);
  std::size_t length = 0;
  if (catch_fault([&] { length = strnlen(characters, most); })) return std::nullopt;
  return std::string(characters, length);
}

}  // namespace gpulab::ffi
