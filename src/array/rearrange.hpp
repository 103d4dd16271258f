// Functions that move elements about without changing them.
#pragma once

#include <span>
#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// Dimension k of the result is dimension order[k] of `array`, counting from zero.
Array permute(const Array& array, const Extents& order);

// The parts, which have one type, side by side along `dimension`. `shape` is the result's.
Array joined(std::span<const Array> parts, std::size_t dimension, const Shape& shape);

// The same for parts of any types, whose sizes agree in the other dimensions.
Array concatenate(std::size_t dimension, std::vector<Array> parts);

// With no dimension of one element, unless it is a matrix.
Array squeezed(const Array& array);

}  // namespace gpulab
