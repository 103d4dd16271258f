// Reductions. Those named `_into` reduce each dimension in which `shape` is 1.
#pragma once

#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// These two take integers and logical values as doubles.
Array sum_into(const Array& array, const Shape& shape);
Array product_into(const Array& array, const Shape& shape);

Array saturated_sum_into(const Array& integers, const Shape& shape);

// NaN counts neither as true for `any` nor as false for `all`.
Array any_into(const Array& array, const Shape& shape);
Array all_into(const Array& array, const Shape& shape);

struct Extreme {
  bool largest = true;
  bool nan_wins = false;
  bool with_positions = false;  // a second result counts from 1 through the reduced dimensions
};

// A complex type goes by magnitude. There is no neutral element, so an empty dimension stays empty.
std::vector<Array> extreme_into(const Array& array, const Shape& shape, Extreme wanted);

inline Array sum(const Array& a, std::size_t dimension) { return sum_into(a, a.shape().with(dimension, 1)); }
inline Array any(const Array& a, std::size_t dimension) { return any_into(a, a.shape().with(dimension, 1)); }
inline Array all(const Array& a, std::size_t dimension) { return all_into(a, a.shape().with(dimension, 1)); }
inline Array max(const Array& a, std::size_t dimension) {
  return extreme_into(a, a.shape().with(dimension, 1), {})[0];
}
inline Array min(const Array& a, std::size_t dimension) {
  return extreme_into(a, a.shape().with(dimension, 1), {.largest = false})[0];
}

inline Array sum_of_all(const Array& a) { return sum_into(a, {1, 1}); }
inline Array max_of_all(const Array& a) { return extreme_into(a, {1, 1}, {})[0]; }
inline Array min_of_all(const Array& a) { return extreme_into(a, {1, 1}, {.largest = false})[0]; }

Array count_nonzero(const Array& array);

// abs(x).^2 in a real floating-point type, with no root taken.
Array squared_magnitudes(const Array& array);

// What `if` makes of an array: it has elements, and none is zero. NaN is an error.
bool is_true(const Array& array);

}  // namespace gpulab
