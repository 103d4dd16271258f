// Reads the kinds of argument that many functions share: sizes, dimensions and options.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "builtins/table.hpp"

namespace gpulab {

// `what` names the argument in an error, as in "the dimension".
Extents whole_numbers(const Call& call, const Value& value, std::string_view what);
std::int64_t whole_number(const Call& call, const Value& value, std::string_view what);

// Nothing for text, a complex value, or anything else that is not one real number.
std::optional<double> real_scalar(const Value& value);

// Zero-based.
std::size_t dimension_of(const Call& call, const Value& value);

inline bool is_text(const Value& value) { return std::holds_alternative<std::string>(value); }

// Whether `value` is this text, in any case.
bool is_option(const Value& value, std::string_view option);

// [] and the like, which stand for an argument that is left out.
bool is_placeholder(const Value& value);

[[noreturn]] void reject_option(const Call& call, const Value& value, std::string_view accepted);

}  // namespace gpulab
