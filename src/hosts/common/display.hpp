// What disp shows of gpulab's objects.
#pragma once

#include <string>
#include <vector>

#include "ffi/pointer.hpp"
#include "kernels/launching/user_kernel.hpp"

namespace gpulab::hosts {

std::string display_of(UserKernel& kernel);

// Its lines, without their indent.
std::vector<std::string> display_of(const ffi::Pointer& pointer);

}  // namespace gpulab::hosts
