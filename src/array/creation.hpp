// Makes arrays on the device from numbers and sizes alone.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

inline Array filled_with(double value, ElementType type, Shape shape = {1, 1}) {
  return filled(Scalar::of(type, value), std::move(shape));
}

inline Array int64_constant(std::int64_t value) { return filled(Scalar(ElementType::int64, &value)); }

// Memory alone, for a caller that assigns to every element.
Array unfilled(ElementType type, const Shape& shape);

Array identity(ElementType type, std::int64_t rows, std::int64_t columns);

// first, first + step, ... as doubles.
Array progression(double first, double step, const Shape& shape);

}  // namespace gpulab
