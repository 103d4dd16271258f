// Reads and makes Octave's full arrays, of any element type.
#pragma once

#include <octave/oct.h>

#include "builtins/value.hpp"

namespace gpulab::octave_host {

// A Scalar or a HostArray, which shares the elements.
Value host_elements(const octave_value& value, ElementType type);

octave_value copy_to_octave(ElementType type, const Shape& shape, const void* elements);

// It copies nothing if the memory is Octave's already.
octave_value from_host_array(const HostArray& array);

octave_value gather(const Array& array);

}  // namespace gpulab::octave_host
