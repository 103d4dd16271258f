// Finds kernels and device functions, and rewrites their bodies.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "toolchain/rewriter/passes.hpp"

namespace gpulab::rewriter {
namespace {

// The names that a `volatile` in [from, to) declares.
void note_volatiles(const Source& source, At from, At to, std::set<std::string_view>& names) {
  for (At at = from; at < to; ++at) {
    if (source[at] != "volatile") continue;
    const At name = after_name(source, at) - 1;
    if (source.is_word(name)) names.insert(source[name]);
  }
}

// Whether the subscript after the name at `at` reads or writes an element, and does not declare an array.
bool is_element_access(const Source& source, At at) {
  if (source[at + 1] != "[" || source.is_any(at - 1, {".", "->", "::"})) return false;
  At before = at - 1;
  if (source.is_word(before)) return source.is_any(before, {"return", "else", "do"});
  // In `volatile T* a[2]` and `volatile T a[2], b[2]`, the statement begins with specifiers.
  while (before >= 0 && !source.is_any(before, {";", "{", "}", "(", "[", "=", "volatile"})) {
    before = std::min(before, source.partner(before)) - 1;
  }
  return source[before] != "volatile";
}

// Older kernels count on a warp's lanes moving in step through volatile memory, with no barrier. Meeting
// before each access gives that: in `v[i] += v[i + 16]` every lane has read before any lane writes.
void keep_lanes_in_step(Source& source, const DeviceFunction& function,
                        std::set<std::string_view> volatiles) {
  note_volatiles(source, function.qualifier, function.close, volatiles);
  for (At at = function.open; at < function.close; ++at) {
    if (volatiles.contains(source[at]) && is_element_access(source, at) && source.current(at) == source[at]) {
      source.wrap(at, fmt::format("(::gpulab::cpu::keep_in_step({}), ", at), ")");
    }
  }
}

std::set<std::string_view> volatile_shared_arrays(const Source& source) {
  std::set<std::string_view> names;
  for (At at = 0; at < source.size(); at = source.after(at)) {
    if (source[at] == "__shared__" && is_declared(source, at, "volatile"))
      names.insert(source[after_name(source, at) - 1]);
  }
  return names;
}

// A kernel's thread may not call the interpreter, nor abort it.
void redirect_calls(Source& source, const DeviceFunction& function) {
  for (At at = function.open; at < function.close; ++at) {
    if (source[at] == "__assert_fail") source.replace(at, "gpulab_cpu_assert_fail");
    if (source[at] == "mexPrintf") source.replace(at, "printf");  // MATLAB's mex.h makes printf this
  }
}

}  // namespace

std::vector<DeviceFunction> find_device_functions(const Source& source) {
  std::vector<DeviceFunction> functions;
  for (At at = 0; at < source.size(); ++at) {
    if (!source.is_any(at, {"__global__", "__device__"})) continue;
    const At parameters = after_name(source, at);
    if (source[parameters] != "(") continue;
    const At open = body_after(source, parameters);
    if (source[open] != "{" || source.partner(open) == open) continue;
    if (!functions.empty() && functions.back().open == open) continue;
    functions.push_back({at, open, source.partner(open), is_declared(source, at, "__global__"),
                         is_declared(source, at, "__host__")});
  }
  return functions;
}

// A kernel becomes a host function that runs its body for each thread, so overloads, templates, default
// arguments and pointers to kernels are all left to the compiler.
void rewrite_functions(Source& source, std::span<const DeviceFunction> functions) {
  const auto shared_volatiles = volatile_shared_arrays(source);
  for (const DeviceFunction& function : functions) {
    redirect_calls(source, function);
    keep_lanes_in_step(source, function, shared_volatiles);
    if (function.is_kernel) {
      source.wrap(function.open, "{ ::gpulab::cpu::run_kernel(__func__, [=]() mutable -> void ", "");
      source.wrap(function.close, "", "); }");
    }
  }
}

}  // namespace gpulab::rewriter
