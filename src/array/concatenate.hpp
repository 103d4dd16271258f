// Joins arrays.
#pragma once

#include <vector>

#include "graph/array.hpp"

namespace gpulab {

// The parts' sizes agree in the other dimensions. The result has a type that holds them all.
Array concatenate(std::size_t dimension, const std::vector<Array>& parts);

}  // namespace gpulab
