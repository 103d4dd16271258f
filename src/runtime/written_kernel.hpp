// Launches kernels that are written by hand, for work that does not fuse.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <variant>

#include "codegen/type_names.hpp"
#include "core/scalar.hpp"
#include "core/shape.hpp"
#include "device/device.hpp"
#include "ir/scalar_op.hpp"

namespace gpulab {

// On the device these are: any pointer type, int64, the Scalar's element type, and Numbers<size>.
using KernelArgument = std::variant<const void*, std::int64_t, Scalar, Extents>;

// Every thread calls the __device__ function `function` of `library`, as in "convolve<float>". It is
// compiled at its first run, once for each such name and list of argument types; kernels/written.cuh comes
// before it.
void run_kernel(const DeviceLibrary& library, std::string_view function, const LaunchShape& shape,
                std::initializer_list<KernelArgument> arguments);

// Enough threads for a kernel that loops `for (int64 i : each_of(count))`.
LaunchShape threads_over(std::int64_t count);

}  // namespace gpulab
