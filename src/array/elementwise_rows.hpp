// Each element-wise function is one row, in elementwise_rows.cpp, of a type rule and formulas.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/scalar_op.hpp"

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

// CUDA C++ in a and b, with R the result's type. An empty one means no device code.
struct Formula {
  constexpr Formula(const char* expression = "", const DeviceLibrary* calls = nullptr)
      : text(expression), library(calls) {}

  std::string_view text;
  const DeviceLibrary* library;  // if null, integers.cuh for integers, and numbers.cuh for other operands
};

struct Row {
  std::string_view name;
  std::size_t arity;
  TypeRule rule;
  Cost cost;
  Formula real;          // its library also serves the two conditions below
  Formula complex = {};  // some operand is complex
  Formula integer = {};  // some operand is an integer; the other is of its class, or double
  std::string_view real_needs_complex_if = {};
  Check domain = {};  // of real operands, where being complex would not help
};

std::span<const Row> elementwise_rows();

// The rows above are MATLAB's. This gives the one for a release of Octave, or with 0 for MATLAB.
const Row& row_for(const Row& row, int release);

// Whether it only serves other functions, so that users cannot call it.
bool is_helper(const Row& row);

}  // namespace gpulab
