// Finds where the values of a list last occur. The values and the results are zero-based int64.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// For each of `positions`, the position of the last that equals it.
Array last_occurrences(const Array& positions);

// For each number under `range`, which all of `keys` are, the position of the last that equals it, or -1.
Array last_positions(const Array& keys, std::int64_t range);

}  // namespace gpulab
