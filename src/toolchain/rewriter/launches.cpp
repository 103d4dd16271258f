// Rewrites kernel<<<grid, block>>>(arguments).
#include <algorithm>
#include <string>

#include "core/error.hpp"
#include "toolchain/cuda_source/line_markers.hpp"
#include "toolchain/rewriter/passes.hpp"

namespace gpulab::rewriter {
namespace {

// Spaces between them count for nothing: editors turn <<< into << <, and nvcc accepts that.
bool is_triple(const Source& source, At at, std::string_view angle) {
  return source[at] == angle && source[at + 1] == angle && source[at + 2] == angle;
}

bool is_name(const Source& source, At at) {
  return source.is_word(at) &&
         !source.is_any(at, {"if", "constexpr", "else", "for", "while", "do", "switch", "return"});
}

// The start of the postfix expression that ends at `at`, such as space::kernel<T>, table[i] or (*pointer).
At start_of_callee(const Source& source, At at) {
  while (at > 0) {
    if (source[at] == "]") {
      at = source.partner(at) - 1;
    } else if (source[at] == ">") {
      at = opening_angle(source, at) - 1;
    } else if (source[at] == ")") {
      at = source.partner(at);
      if (!is_name(source, at - 1) && source[at - 1] != ">") break;
      --at;
    } else {
      if (source[at - 1] == "template") --at;
      if (!source.is_any(at - 1, {"::", ".", "->"})) break;
      if (source[at - 1] == "::" && !is_name(source, at - 2) && source[at - 2] != ">") return at - 1;
      at -= 2;
    }
  }
  return std::max<At>(at, 0);
}

At closing_triple(const Source& source, At at) {
  for (at = source.find(at, {">", ";"}); source[at] == ">"; at = source.find(at + 1, {">", ";"})) {
    if (is_triple(source, at, ">") && source[at + 3] == "(") break;
  }
  return at;
}

// kernel<<<shape>>>(arguments)  becomes  (Launch(shape), kernel(arguments)).
void rewrite_launch(Source& source, At open) {
  const At close = closing_triple(source, open + 3);
  if (source[close] != ">") {
    fail("build:compile",
         "{}: a launch reads kernel<<<grid, block>>>(arguments), but this <<< has no >>>( after it",
         location(source, open));
  }
  std::string callee;
  const At first = start_of_callee(source, open - 1);
  for (At at = first; at < open; ++at) {
    const bool is_apart = at > first && source[at - 1].end() != source[at].begin();
    callee += (is_apart ? " " : "") + source.current(at);
    source.replace(at, "");
  }
  for (const At at : {open + 1, open + 2, close + 1, close + 2}) source.replace(at, "");
  source.replace(open, "(::gpulab::cpu::Launch(");
  source.replace(close, "), " + callee);
  source.wrap(source.partner(close + 3), "", ")");
}

}  // namespace

bool opens_launch(const Source& source, At at) {
  return is_triple(source, at, "<") && source[at - 1] != "operator";
}

void rewrite_launches(Source& source, std::span<const DeviceFunction> functions) {
  for (At at = 0; at < source.size(); ++at) {
    // Only in Thrust's CUDA back end does the default policy take a stream.
    if (source[at] == "device" && source[at - 2] == "thrust" && source[at + 1] == "." &&
        source[at + 2] == "on")
      source.replace(at, "cuda::par");
    if (!opens_launch(source, at)) continue;
    const auto is_around = [at](const DeviceFunction& function) {
      return !function.is_host_too && function.open < at && at < function.close;
    };
    if (std::ranges::any_of(functions, is_around))
      refuse(source, at, "dynamic parallelism (a launch from device code)");
    rewrite_launch(source, at);
  }
}

}  // namespace gpulab::rewriter
