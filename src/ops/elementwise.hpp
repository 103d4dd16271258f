// Element-wise functions: each is one row, in elementwise_rows.cpp, of a type rule and expressions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/scalar_op.hpp"
#include "ops/table.hpp"

namespace gpulab {

// Operands first meet in one precision: single if any is, else double. Integers keep their class if
// the row has an expression for them, and count as double otherwise.
enum class TypeRule : std::uint8_t {
  same,            // the result has the operands' common type
  real_valued,     // the same, but never complex
  complex_valued,  // the same, but always complex
  selection,       // as `same`, and logical operands give a logical result
  predicate,       // logical; integers of different classes may meet
  logic,           // logical, of operands converted to logical
};

// Expressions are CUDA C++ in a and b, with R the result's type. An empty one means no device code.
struct Row {
  std::string_view name;
  std::size_t arity;
  TypeRule rule;
  Cost cost;
  std::string_view real;
  std::string_view complex = {};  // some operand is complex
  std::string_view integer = {};  // some operand is an integer; the other is of its class, or double
  std::string_view real_needs_complex_if = {};
  Check domain = {};  // of real operands, where being complex would not help
};

std::span<const Row> elementwise_rows();

// In Octave these replace the rows of the same names, which are MATLAB's.
std::span<const Row> octave_rows();

Array elementwise(std::string_view name, const Value& operand);
Array elementwise(const Call& call);  // a user's call of a row of one operand
Array elementwise(std::string_view name, const Value& first, const Value& second);

// `chosen` where `condition` holds and `otherwise` elsewhere; those two have one type.
Array where(const Array& condition, const Array& chosen, const Array& otherwise);

// The size that implicit expansion gives.
Shape expanded_shape(std::string_view name, const Shape& first, const Shape& second);

}  // namespace gpulab
