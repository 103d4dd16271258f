// What every call into cuBLAS needs: the library, its handle and its statuses.
#pragma once

#include "device/cuda/driver.hpp"
#include "device/cuda/library_arguments.hpp"
#include "device/cuda/library_handles.hpp"

// The routine for `type`. Only the one for doubles is declared, as cublasD and then `name`.
#define GPULAB_CUBLAS(type, name) typed_routine<decltype(&cublasD##name)>(cublas(), "cublas", type, #name)

namespace gpulab::cuda {

const SharedLibrary& cublas();

// Any allocation may close it, so ask afterwards.
inline cublasHandle_t cublas_handle() { return library_handles().blas.get(); }

void check(cublasStatus_t status);

}  // namespace gpulab::cuda
