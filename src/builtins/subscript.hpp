// Reads a subscript, checks it and makes it zero-based.
#pragma once

#include "array/subscript.hpp"
#include "builtins/value.hpp"

namespace gpulab {

// Values on the host are checked now, except against `extent`, since assignment may grow an array.
// Values on the device are checked there, and an error belongs to the result.
Subscript read_subscript(const Value& value, std::int64_t extent);

// For assignment and deletion, whose result's size depends on the reach. It checks everything now, and so
// waits for values that are on the device.
Subscript read_target_subscript(const Value& value, std::int64_t extent);

}  // namespace gpulab
