// The types of cuSOLVER, and the functions that every use needs. The others are declared in device/numerics.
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
cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t*);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t);

}  // namespace api
}  // namespace gpulab::cuda
