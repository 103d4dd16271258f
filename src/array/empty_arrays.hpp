// Where the hosts size the results of empty arrays differently.
#pragma once

#include <algorithm>

#include "core/dialect.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// The default dimension of the functions, such as trapz, that in Octave pass over an empty one.
inline std::size_t first_long_dimension(const Shape& shape) {
  if (!in_octave()) return shape.first_non_singleton();
  const Extents& extents = shape.extents();
  const auto found = std::ranges::find_if(extents, [](std::int64_t extent) { return extent > 1; });
  return found == extents.end() ? 0 : found - extents.begin();
}

// Before 11, Octave adds up [] as an empty column, even along a dimension that is named.
inline Array as_addends(const Array& array) {
  return in_octave_before(11) && array.shape().is_zero_by_zero() ? array.reshaped({0, 1}) : array;
}

}  // namespace gpulab
