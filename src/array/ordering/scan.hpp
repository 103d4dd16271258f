// Running sums, products and extremes along a dimension.
#pragma once

#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// Both keep the type, which is not logical. Integers saturate at every step.
Array running_sum(const Array& array, std::size_t dimension, bool reverse = false);
Array running_product(const Array& array, std::size_t dimension, bool reverse = false);

struct ExtremeRule {
  bool largest = true;
  bool nan_wins = false;
  bool reverse = false;
};

// The values; and if `with_positions`, their one-based positions as doubles.
std::vector<Array> running_extreme(const Array& array, std::size_t dimension, ExtremeRule rule,
                                   bool with_positions = false);

}  // namespace gpulab
