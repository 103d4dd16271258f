// What gpulab uses of cuSOLVER. The routines for doubles stand for all four types.
#pragma once

#include "device/cuda/api/cublas.hpp"

struct cusolverDnContext;
struct cusolverDnParams;
struct gesvdjInfo;

namespace gpulab::cuda {
inline namespace api {

using cusolverDnHandle_t = cusolverDnContext*;
using cusolverDnParams_t = cusolverDnParams*;
using gesvdjInfo_t = gesvdjInfo*;

enum cusolverEigMode_t : int { CUSOLVER_EIG_MODE_NOVECTOR = 0, CUSOLVER_EIG_MODE_VECTOR = 1 };
enum cusolverStatus_t : int { CUSOLVER_STATUS_SUCCESS = 0, CUSOLVER_STATUS_ALLOC_FAILED = 2 };

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t*);
cusolverStatus_t cusolverDnCreateGesvdjInfo(gesvdjInfo_t*);
cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t*);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t);
cusolverStatus_t cusolverDnDestroyGesvdjInfo(gesvdjInfo_t);
cusolverStatus_t cusolverDnDgebrd(cusolverDnHandle_t, int, int, double*, int, double*, double*, double*,
                                  double*, double*, int, int*);
cusolverStatus_t cusolverDnDgebrd_bufferSize(cusolverDnHandle_t, int, int, int*);
cusolverStatus_t cusolverDnDgesvdjBatched(cusolverDnHandle_t, cusolverEigMode_t, int, int, double*, int,
                                          double*, double*, int, double*, int, double*, int, int*,
                                          gesvdjInfo_t, int);
cusolverStatus_t cusolverDnDgesvdjBatched_bufferSize(cusolverDnHandle_t, cusolverEigMode_t, int, int,
                                                     const double*, int, const double*, const double*, int,
                                                     const double*, int, int*, gesvdjInfo_t, int);
cusolverStatus_t cusolverDnDorgqr(cusolverDnHandle_t, int, int, int, double*, int, const double*, double*,
                                  int, int*);
cusolverStatus_t cusolverDnDorgqr_bufferSize(cusolverDnHandle_t, int, int, int, const double*, int,
                                             const double*, int*);
cusolverStatus_t cusolverDnDormqr(cusolverDnHandle_t, cublasSideMode_t, cublasOperation_t, int, int, int,
                                  const double*, int, const double*, double*, int, double*, int, int*);
cusolverStatus_t cusolverDnDormqr_bufferSize(cusolverDnHandle_t, cublasSideMode_t, cublasOperation_t, int,
                                             int, int, const double*, int, const double*, const double*, int,
                                             int*);
cusolverStatus_t cusolverDnDsytrd(cusolverDnHandle_t, cublasFillMode_t, int, double*, int, double*, double*,
                                  double*, double*, int, int*);
cusolverStatus_t cusolverDnDsytrd_bufferSize(cusolverDnHandle_t, cublasFillMode_t, int, const double*, int,
                                             const double*, const double*, const double*, int*);
cusolverStatus_t cusolverDnXgeev(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t, cusolverEigMode_t,
                                 std::int64_t, cudaDataType, void*, std::int64_t, cudaDataType, void*,
                                 cudaDataType, void*, std::int64_t, cudaDataType, void*, std::int64_t,
                                 cudaDataType, void*, std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXgeev_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t,
                                            cusolverEigMode_t, std::int64_t, cudaDataType, const void*,
                                            std::int64_t, cudaDataType, const void*, cudaDataType,
                                            const void*, std::int64_t, cudaDataType, const void*,
                                            std::int64_t, cudaDataType, std::size_t*, std::size_t*);
cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t, std::int64_t,
                                  cudaDataType, void*, std::int64_t, cudaDataType, void*, cudaDataType, void*,
                                  std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t,
                                             std::int64_t, cudaDataType, const void*, std::int64_t,
                                             cudaDataType, const void*, cudaDataType, std::size_t*,
                                             std::size_t*);
cusolverStatus_t cusolverDnXgesvd(cusolverDnHandle_t, cusolverDnParams_t, signed char, signed char,
                                  std::int64_t, std::int64_t, cudaDataType, void*, std::int64_t, cudaDataType,
                                  void*, cudaDataType, void*, std::int64_t, cudaDataType, void*, std::int64_t,
                                  cudaDataType, void*, std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXgesvd_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, signed char, signed char,
                                             std::int64_t, std::int64_t, cudaDataType, const void*,
                                             std::int64_t, cudaDataType, const void*, cudaDataType,
                                             const void*, std::int64_t, cudaDataType, const void*,
                                             std::int64_t, cudaDataType, std::size_t*, std::size_t*);
cusolverStatus_t cusolverDnXgesvdp(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t, int,
                                   std::int64_t, std::int64_t, cudaDataType, void*, std::int64_t,
                                   cudaDataType, void*, cudaDataType, void*, std::int64_t, cudaDataType,
                                   void*, std::int64_t, cudaDataType, void*, std::size_t, void*, std::size_t,
                                   int*, double*);
cusolverStatus_t cusolverDnXgesvdp_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t, int,
                                              std::int64_t, std::int64_t, cudaDataType, const void*,
                                              std::int64_t, cudaDataType, const void*, cudaDataType,
                                              const void*, std::int64_t, cudaDataType, const void*,
                                              std::int64_t, cudaDataType, std::size_t*, std::size_t*);
cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t, std::int64_t,
                                  cudaDataType, void*, std::int64_t, std::int64_t*, cudaDataType, void*,
                                  std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t,
                                             std::int64_t, cudaDataType, const void*, std::int64_t,
                                             cudaDataType, std::size_t*, std::size_t*);
cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t, cusolverDnParams_t, cublasOperation_t, std::int64_t,
                                  std::int64_t, cudaDataType, const void*, std::int64_t, const std::int64_t*,
                                  cudaDataType, void*, std::int64_t, int*);
cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t, cusolverDnParams_t, cublasFillMode_t, std::int64_t,
                                  cudaDataType, void*, std::int64_t, cudaDataType, void*, std::size_t, void*,
                                  std::size_t, int*);
cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, cublasFillMode_t,
                                             std::int64_t, cudaDataType, const void*, std::int64_t,
                                             cudaDataType, std::size_t*, std::size_t*);
cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t, cublasFillMode_t,
                                  std::int64_t, cudaDataType, void*, std::int64_t, cudaDataType, void*,
                                  cudaDataType, void*, std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t,
                                             cublasFillMode_t, std::int64_t, cudaDataType, const void*,
                                             std::int64_t, cudaDataType, const void*, cudaDataType,
                                             std::size_t*, std::size_t*);

}  // namespace api
}  // namespace gpulab::cuda
