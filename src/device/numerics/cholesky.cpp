// The Cholesky factorisation.
#include <cmath>

#include "core/scalar.hpp"
#include "device/cpu/lapack.hpp"
#include "device/cuda/cusolver.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t, cusolverDnParams_t, cublasFillMode_t, std::int64_t,
                                  cudaDataType, void*, std::int64_t, cudaDataType, void*, std::size_t, void*,
                                  std::size_t, int*);
cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, cublasFillMode_t,
                                             std::int64_t, cudaDataType, const void*, std::int64_t,
                                             cudaDataType, std::size_t*, std::size_t*);
}  // namespace api

static void potrf(const Dense& a, std::int32_t* failed_at) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  check(GPULAB_CUSOLVER(Xpotrf_bufferSize)(cusolver_handle(), default_options(), CUBLAS_FILL_MODE_LOWER,
                                           a.rows, type, a.data, a.rows, type, &work.device_bytes,
                                           &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xpotrf)(cusolver_handle(), default_options(), CUBLAS_FILL_MODE_LOWER, a.rows, type,
                                a.data, a.rows, type, work.on_device(), work.device_bytes, work.on_host(),
                                work.host_bytes, failed_at));
}

}  // namespace cuda

namespace cpu {

static void potrf(const Dense& a, std::int32_t* failed_at) {
  as_one_launch("potrf", [&] {
    *failed_at = lapack(a.type, "potrf", "L", a.rows, a.data, a.rows);
    // OpenBLAS goes on past a pivot that is NaN, where LAPACK and cuSOLVER stop.
    for (std::int64_t step = 0; step < a.rows && *failed_at == 0; ++step) {
      const auto* pivot = static_cast<const std::byte*>(a.data) + step * (a.rows + 1) * size_of(a.type);
      if (std::isnan(Scalar(a.type, pivot).real())) *failed_at = static_cast<std::int32_t>(step + 1);
    }
  });
}

}  // namespace cpu

void numerics::potrf(const Dense& a, std::int32_t* failed_at) {
  for_device(cuda::potrf, cpu::potrf)(a, failed_at);
}

}  // namespace gpulab
