// Converts between Octave's values and the function table's.
#pragma once

#include <octave/oct.h>

#include "builtins/value.hpp"
#include "host_arrays.hpp"

namespace gpulab::octave_host {

// Host elements are shared, not copied.
Value to_value(const octave_base_value& value);
octave_value to_octave(Value&& value);

// Those from `first` on.
SmallVector<Value, 8> to_values(const octave_value_list& values, octave_idx_type first = 0);
octave_value_list to_octave_list(SmallVector<Value, 2>&& values);

// Anything but a gpuArray is returned as it is.
octave_value gather(const octave_value& value);
octave_value_list gather(const octave_value_list& values);

// Also the gpuArrays inside cells and structs.
octave_value_list gather_within(const octave_value_list& values);

// Anything that the device cannot hold is returned as it is.
octave_value upload_if_possible(const octave_value& value);

// Octave works out the range from the bounds, and leaves whole numbers for the device to expand.
octave_value colon_on_device(const octave_value_list& bounds);

}  // namespace gpulab::octave_host
