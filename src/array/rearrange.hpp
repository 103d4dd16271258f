// Functions that move elements about without changing them.
#pragma once

#include "graph/array.hpp"

namespace gpulab {

// Dimension k of the result is dimension order[k] of `array`, counting from zero.
Array permute(const Array& array, const Extents& order);

}  // namespace gpulab
