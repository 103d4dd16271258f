// An array seen as the lines that run along one of its dimensions.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "runtime/array.hpp"

namespace gpulab {

// The array is inner x length x outer, so neighbours in a line are `inner` apart. It is not empty.
struct Lines {
  Lines(const Shape& shape, std::size_t dimension)
      : inner(shape.stride(dimension)), length(shape[dimension]), outer(shape.count() / (inner * length)) {}

  std::int64_t count() const { return inner * outer; }

  std::int64_t inner, length, outer;
};

// The element at each of `positions`, which are zero-based, in range, and expand over the other dimensions.
Array take_along(const Array& array, const Array& positions, std::size_t dimension);

// The same elements' positions in the whole array.
Array linear_positions_along(const Shape& shape, const Array& positions, std::size_t dimension);

// The element `step` positions further along each line, or the line's nearest end.
Array neighbours(const Array& array, std::size_t dimension, std::int64_t step);

// True in slice `position` along `dimension`; it expands over the other dimensions of `shape`.
Array is_position(const Shape& shape, std::size_t dimension, std::int64_t position);

// True where a run of equal elements starts; each NaN is a run of its own.
Array run_starts(const Array& array, std::size_t dimension);

// For int64 positions, which need none of the saturation that + has.
Array offset_by(const Array& positions, std::int64_t offset);
Array clamped(const Array& positions, std::int64_t lowest, std::int64_t highest);

// NaN, or zero in a type that has none.
Array missing(ElementType type, const Shape& shape = {1, 1});

// Zero-based integers as the doubles that users see.
Array one_based(const Array& positions);

// The same for the two subscripts of positions in a matrix.
std::pair<Array, Array> rows_and_columns(const Array& positions, std::int64_t rows);

// "name<float>", to name a kernel's instance.
std::string instance_of(std::string_view name, ElementType type);

}  // namespace gpulab
