// Reads arguments that may be sparse or full, and hands calls on to the functions for full arrays.
#pragma once

#include "array/sparse/matrix.hpp"
#include "builtins/table.hpp"

namespace gpulab::sparse {

inline bool is_matrix(const Value& value) {
  return is_sparse(value) || (has_elements(value) && !std::holds_alternative<std::string>(value));
}

// Each takes a sparse or a full matrix, from the host or the device.
Shape size_of_matrix(const Value& value);
ElementType type_of_matrix(const Value& value);
Sparse to_sparse(const Value& value);
Array to_full(const Value& value);

// Fails for single and integer values, which the language does not combine with sparse ones.
void require_double_or_logical(const Call& call, const Value& value);

// Whether the last two arguments are 'like' and a sparse matrix.
bool ends_like_sparse(const Call& call);

// Whether the full form is small, or not much larger than the sparse one.
bool is_cheap_to_fill(const Value& value);

// Gives what the function for full arrays does, or declines if they would be too large.
enum class FirstResult : std::uint8_t { full, sparse };
void call_on_full(Call& call, FirstResult result);

// What the function of a sparse one's name gives for full arguments.
Array result_for_full(std::string_view name, std::initializer_list<Value> arguments);

// As call_on_full with a sparse result, for a function whose second argument may be a dimension.
void along_dimension_on_full(Call& call);

// The body of every element-wise function of two operands.
void elementwise_of_two(Call& call);

}  // namespace gpulab::sparse
