// bounds and rescale: the range of data, and scaling by it.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// A constant array has no range to divide by, and maps to the lower end.
Array span_between(const Array& low, const Array& high);

}  // namespace gpulab
