// Reductions, whose producers fuse in.
#pragma once

#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// Reduces each dimension in which `shape` is 1 and `source` is not; `source` is not empty.
// With `positions`, a second result gives the one-based position of each chosen element along those.
std::vector<Array> reduce(const Reducer& reducer, ElementType type, const Array& source, const Shape& shape,
                          bool positions = false);

}  // namespace gpulab
