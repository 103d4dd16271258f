// Converts between the interpreter's arrays and the function table's values.
#pragma once

#include "builtins/value.hpp"
#include "interpreter.hpp"

namespace gpulab::gateway {

// Host elements and function handles are shared, so the value must not outlive `array`.
Value to_value(Mx array);

// With elements of its own.
HostArray copy_of(const HostArray& shared);

Mx to_mx(Value value);

// A copy on the host of a full or sparse gpuArray.
Mx gather(const Value& value);

}  // namespace gpulab::gateway
