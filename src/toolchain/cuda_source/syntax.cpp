#include "toolchain/cuda_source/syntax.hpp"

#include <algorithm>
#include <utility>

#include "toolchain/cuda_source/limits.hpp"

namespace gpulab::source {

At closing_angle(const Source& source, At open) {
  At at = open;
  for (int depth = 0; source.is_any(at, {"<", ">"}); at = source.find(at + 1, {"<", ">", ";", "{"})) {
    depth += source[at] == "<" ? 1 : -1;
    if (depth == 0) break;
  }
  return at;
}

At opening_angle(const Source& source, At close) {
  At at = close;
  for (int depth = 0; at >= 0 && source[at] != ";"; at = std::min(at, source.partner(at)) - 1) {
    if (source[at] == ">") ++depth;
    if (source[at] == "<" && --depth == 0) break;
  }
  return at;
}

At past_angles(const Source& source, At at) {
  if (source[at] != "<") return at;
  const At close = closing_angle(source, at);
  return source[close] == ">" ? close + 1 : close;
}

std::vector<Span> split_at_commas(const Source& source, Span whole) {
  std::vector<Span> parts;
  if (whole.first >= whole.end) return parts;
  int angles = 0;
  bool is_value = false;  // after =, where < compares
  for (At at = whole.first; at < whole.end; at = source.after(at)) {
    if (source[at] == "=" && angles == 0) is_value = true;
    if (source[at] == "<" && !is_value) ++angles;
    if (source[at] == ">" && angles > 0) --angles;
    if (source[at] != "," || angles > 0) continue;
    parts.push_back({std::exchange(whole.first, at + 1), at});
    require_within(parts.size() + 1, max_parameters, "items in one list");
    is_value = false;
  }
  parts.push_back(whole);
  return parts;
}

At enclosing_bracket(const Source& source, At at) {
  const At close = source.find(at, {});
  return close < source.size() ? source.partner(close) : -1;
}

At first_specifier(const Source& source, At at) {
  for (;;) {
    if (source.is_word(at - 1) || source[at - 1].starts_with('"') || source[at - 1] == "::") {
      --at;
    } else if (source[at - 1] == ")" && source.is_bracketed_specifier(source.partner(at - 1) - 1)) {
      at = source.partner(at - 1) - 1;
    } else {
      return at;
    }
  }
}

At after_name(const Source& source, At from) {
  int angles = 0;
  At at = from;
  for (; at < source.size() && source[at] != ";"; ++at) {
    if (source.is_bracketed_specifier(at)) {
      at = source.partner(at + 1);
    } else if (source[at] == "operator") {
      return source.find(at + 1, {"(", ";"});
    } else if (source.is_any(at, {"<", ">"})) {
      angles += source[at] == "<" ? 1 : -1;
    } else if (angles <= 0 && source.is_any(at, {"(", "[", "{", "=", ",", ")", "}"})) {
      break;
    }
  }
  return at;
}

bool is_declared(const Source& source, At at, std::string_view specifier) {
  const At end = after_name(source, at);
  for (At other = first_specifier(source, at); other < end; ++other) {
    if (source[other] == specifier) return true;
  }
  return false;
}

At body_after(const Source& source, At parameters) {
  At open = source.find(parameters, {"{", ";", "="});
  // A constructor may initialise members with braces first.
  const bool has_initializers = source.find(parameters, {":", "{", ";"}) < open;
  while (has_initializers && source[open] == "{" && (source.is_word(open - 1) || source[open - 1] == ">")) {
    open = source.find(source.partner(open) + 1, {"{", ";"});
  }
  return open;
}

}  // namespace gpulab::source
