// The integer expressions of #if.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gpulab::source {

// Macros must have been expanded. A name, or a call such as __has_include(...), counts as 0. Empty for what
// is no such expression; it is for the compiler to complain.
std::optional<std::int64_t> evaluate_condition(std::string_view expression);

}  // namespace gpulab::source
