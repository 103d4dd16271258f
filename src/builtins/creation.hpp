// The arguments of the functions that make an array from its sizes.
#pragma once

#include "builtins/table.hpp"
#include "runtime/routine.hpp"

namespace gpulab {

// Reads sizes, then a class, 'gpuArray', or 'like' and a prototype, as zeros does. Refuses at once
// a size that the device could never hold, although nothing is allocated yet.
ResultType read_array_request(const Call& call, ElementType default_type);

}  // namespace gpulab
