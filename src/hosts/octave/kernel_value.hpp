// parallel.gpu.CUDAKernel as a native type, since a classdef would cost more than a launch does.
#pragma once

#include <octave/oct.h>

#include <optional>

#include "builtins/value.hpp"

namespace gpulab::octave_host {

void install_kernel_type(octave::interpreter& interpreter);

// Each is empty unless the value is a kernel.
std::optional<Value> kernel_to_value(const octave_base_value& value);
std::optional<octave_value> kernel_to_octave(const Value& value);

}  // namespace gpulab::octave_host
