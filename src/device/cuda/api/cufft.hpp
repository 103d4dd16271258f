// What gpulab uses of cuFFT.
#pragma once

#include "device/cuda/api/driver.hpp"

namespace gpulab::cuda {
inline namespace api {

using cufftHandle = int;

enum cufftResult : int { CUFFT_SUCCESS = 0, CUFFT_ALLOC_FAILED = 2 };
enum cufftType : int { CUFFT_C2C = 41, CUFFT_R2C = 42, CUFFT_Z2Z = 105, CUFFT_D2Z = 106 };
constexpr int CUFFT_FORWARD = -1;
constexpr int CUFFT_INVERSE = 1;

cufftResult cufftCreate(cufftHandle*);
cufftResult cufftDestroy(cufftHandle);
cufftResult cufftMakePlanMany64(cufftHandle, int, long long*, long long*, long long, long long, long long*,
                                long long, long long, cufftType, long long, std::size_t*);
cufftResult cufftSetAutoAllocation(cufftHandle, int);
cufftResult cufftSetStream(cufftHandle, CUstream);
cufftResult cufftSetWorkArea(cufftHandle, void*);
cufftResult cufftXtExec(cufftHandle, void*, void*, int);

}  // namespace api
}  // namespace gpulab::cuda
