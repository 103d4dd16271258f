// Finds NVIDIA's libraries when they are first needed: in a toolkit, a conda environment, Python's wheels, or
// the folder that gpulab-fetch fills. All come from the major version of CUDA whose NVRTC is found first.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device/shared_library.hpp"

namespace gpulab::cuda {

// Narrows the choice of version, unless it has been made. 12040 is a driver for CUDA 12.4, and 61 is sm_61.
void suit_libraries_to(int driver_version, int capability);

// `name` is nvrtc, cublas, cufft, cusolver or cusparse. The error gives the command that fetches it.
SharedLibrary nvidia_library(std::string_view name, std::string_view feature);

// Of the toolkit's headers, for users' kernels.
std::vector<std::string> header_folders();

}  // namespace gpulab::cuda
