#include "device/running_compiles.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <thread>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/host.hpp"

namespace gpulab {
namespace {

using namespace std::chrono_literals;

struct Compiles {
  std::map<std::string, std::shared_ptr<Compiling>> kept;
  std::vector<std::shared_ptr<Compiling>> stopping;  // left behind by Ctrl-C
};

class OwnCompiles {
 public:
  ~OwnCompiles() { own(); }

  // A fork has neither the threads nor the children of its parent, and must not wait for them or end them.
  Compiles& own() {
    if (std::exchange(process_, getpid()) != getpid()) new Compiles(std::exchange(compiles_, {}));
    return compiles_;
  }

 private:
  Compiles compiles_;
  pid_t process_ = getpid();
};

// As a thread's own object it goes at exit before any static object of a compiler's does.
Compiles& compiles() {
  thread_local OwnCompiles owner;
  return owner.own();
}

auto& kept() { return compiles().kept; }

// Those that are still wanted start again when their code is fetched.
void poll_interrupt(const std::shared_ptr<Compiling>& awaited = nullptr) {
  const auto stop = [](const std::shared_ptr<Compiling>& compiling) {
    if (compiling != nullptr && !compiling->stop()) compiles().stopping.push_back(compiling);
  };
  try {
    host().poll_interrupt();
  } catch (...) {
    stop(awaited);
    for (const auto& [name, compiling] : std::exchange(kept(), {})) stop(compiling);
    throw;
  }
}

}  // namespace

std::string wait_for_code(const std::shared_ptr<Compiling>& compiling) {
  while (!compiling->ends_within(50ms)) poll_interrupt(compiling);
  return compiling->code();
}

std::weak_ptr<Compiling> keep_compile(const std::string& name, std::shared_ptr<Compiling> compiling) {
  return kept().emplace(name, std::move(compiling)).first->second;
}

std::weak_ptr<Compiling> find_compile(const std::string& name) {
  const auto found = kept().find(name);
  return found == kept().end() ? nullptr : found->second;
}

std::optional<std::string> take_compile(const std::string& name) {
  const auto started = kept().extract(name);
  try {
    return started ? std::optional(wait_for_code(started.mapped())) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool has_ended(const std::weak_ptr<Compiling>& compiling) {
  // Only those that are listed may be touched, since a fork lists none of its parent's.
  const auto found =
      std::ranges::find(kept(), compiling.lock(), [](const auto& entry) { return entry.second; });
  return found == kept().end() || found->second->ends_within({});
}

void wait_until_fewer_compile_than(std::size_t count) {
  const auto is_running = [](const auto& entry) { return !entry.second->ends_within({}); };
  while (std::cmp_greater_equal(std::ranges::count_if(kept(), is_running), count)) {
    poll_interrupt();
    std::this_thread::sleep_for(1ms);
  }
}

}  // namespace gpulab
