// The types of cuBLAS, and the functions that every use needs. The others are declared in device/numerics.
#pragma once

#include "device/cuda/api/driver.hpp"

struct cublasContext;

namespace gpulab::cuda {
inline namespace api {

using cublasHandle_t = cublasContext*;

enum cublasDiagType_t : int { CUBLAS_DIAG_NON_UNIT = 0 };
enum cublasFillMode_t : int { CUBLAS_FILL_MODE_LOWER = 0, CUBLAS_FILL_MODE_UPPER = 1 };
enum cublasOperation_t : int { CUBLAS_OP_N = 0, CUBLAS_OP_T = 1, CUBLAS_OP_C = 2 };
enum cublasSideMode_t : int { CUBLAS_SIDE_LEFT = 0 };
enum cublasStatus_t : int { CUBLAS_STATUS_SUCCESS = 0, CUBLAS_STATUS_ALLOC_FAILED = 3 };

cublasStatus_t cublasCreate_v2(cublasHandle_t*);
cublasStatus_t cublasDestroy_v2(cublasHandle_t);
const char* cublasGetStatusString(cublasStatus_t);
cublasStatus_t cublasSetStream_v2(cublasHandle_t, CUstream);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t, void*, std::size_t);

}  // namespace api
}  // namespace gpulab::cuda
