// Turns a bad address met in foreign code or memory into a result, instead of the end of the process.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace gpulab::ffi {

struct Fault {
  int signal;
  const std::byte* address;
};

// After a fault `action` is abandoned where it stood, with no unwinding. Faults on other threads, and
// outside this call, go to the handler that was there before.
std::optional<Fault> catch_fault(void (*action)(void*), void* context);

template <class Action>
std::optional<Fault> catch_fault(Action action) {
  return catch_fault([](void* context) { (*static_cast<Action*>(context))(); }, &action);
}

// False if the host cannot reach either range, as with a GPU's memory.
bool try_copy(void* destination, const void* source, std::size_t bytes);
bool is_readable(const void* address);

// The text up to a zero byte, or of `most` bytes.
std::optional<std::string> try_read_text(const void* address, std::size_t most);

}  // namespace gpulab::ffi
