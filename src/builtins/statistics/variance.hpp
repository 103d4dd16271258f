// var, std and rms.
#pragma once

#include "builtins/table.hpp"

namespace gpulab {

// From Octave 9 an empty matrix has one variance, unless a dimension is named.
Shape variance_of_empty(const Call& call, Shape shape, const Value* dimensions);

}  // namespace gpulab
