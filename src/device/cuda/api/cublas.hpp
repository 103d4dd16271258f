// What gpulab uses of cuBLAS. The routines for doubles stand for all four types.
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
cublasStatus_t cublasDgeam_64(cublasHandle_t, cublasOperation_t, cublasOperation_t, std::int64_t,
                              std::int64_t, const double*, const double*, std::int64_t, const double*,
                              const double*, std::int64_t, double*, std::int64_t);
cublasStatus_t cublasDgelsBatched(cublasHandle_t, cublasOperation_t, int, int, int, double* const*, int,
                                  double* const*, int, int*, int*, int);
cublasStatus_t cublasDgemmStridedBatched_64(cublasHandle_t, cublasOperation_t, cublasOperation_t,
                                            std::int64_t, std::int64_t, std::int64_t, const double*,
                                            const double*, std::int64_t, long long, const double*,
                                            std::int64_t, long long, const double*, double*, std::int64_t,
                                            long long, std::int64_t);
cublasStatus_t cublasDgemm_v2_64(cublasHandle_t, cublasOperation_t, cublasOperation_t, std::int64_t,
                                 std::int64_t, std::int64_t, const double*, const double*, std::int64_t,
                                 const double*, std::int64_t, const double*, double*, std::int64_t);
cublasStatus_t cublasDgemv_v2_64(cublasHandle_t, cublasOperation_t, std::int64_t, std::int64_t, const double*,
                                 const double*, std::int64_t, const double*, std::int64_t, const double*,
                                 double*, std::int64_t);
cublasStatus_t cublasDgetrfBatched(cublasHandle_t, int, double* const*, int, int*, int*, int);
cublasStatus_t cublasDgetrsBatched(cublasHandle_t, cublasOperation_t, int, int, const double* const*, int,
                                   const int*, double* const*, int, int*, int);
cublasStatus_t cublasDtrsm_v2_64(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,
                                 cublasDiagType_t, std::int64_t, std::int64_t, const double*, const double*,
                                 std::int64_t, double*, std::int64_t);
cublasStatus_t cublasDtrsv_v2_64(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
                                 std::int64_t, const double*, std::int64_t, double*, std::int64_t);
const char* cublasGetStatusString(cublasStatus_t);
cublasStatus_t cublasSetStream_v2(cublasHandle_t, CUstream);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t, void*, std::size_t);

}  // namespace api
}  // namespace gpulab::cuda
