// The QR factorisation, and products with its Q.
#include <algorithm>

#include "device/cpu/lapack.hpp"
#include "device/cuda/cusolver.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t, std::int64_t,
                                  cudaDataType, void*, std::int64_t, cudaDataType, void*, cudaDataType, void*,
                                  std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t,
                                             std::int64_t, cudaDataType, const void*, std::int64_t,
                                             cudaDataType, const void*, cudaDataType, std::size_t*,
                                             std::size_t*);
cusolverStatus_t cusolverDnDorgqr(cusolverDnHandle_t, int, int, int, double*, int, const double*, double*,
                                  int, int*);
cusolverStatus_t cusolverDnDorgqr_bufferSize(cusolverDnHandle_t, int, int, int, const double*, int,
                                             const double*, int*);
cusolverStatus_t cusolverDnDormqr(cusolverDnHandle_t, cublasSideMode_t, cublasOperation_t, int, int, int,
                                  const double*, int, const double*, double*, int, double*, int, int*);
cusolverStatus_t cusolverDnDormqr_bufferSize(cusolverDnHandle_t, cublasSideMode_t, cublasOperation_t, int,
                                             int, int, const double*, int, const double*, const double*, int,
                                             int*);
}  // namespace api

static void geqrf(const Dense& a, void* tau) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  check(GPULAB_CUSOLVER(Xgeqrf_bufferSize)(cusolver_handle(), default_options(), a.rows, a.columns, type,
                                           a.data, a.rows, type, tau, type, &work.device_bytes,
                                           &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgeqrf)(cusolver_handle(), default_options(), a.rows, a.columns, type, a.data, a.rows,
                                type, tau, type, work.on_device(), work.device_bytes, work.on_host(),
                                work.host_bytes, work.status()));
}

static void ungqr(const Dense& a, std::int64_t count, const void* tau) {
  narrow(a.rows * a.columns);
  const int rows = narrow(a.rows);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, orgqr_bufferSize, ungqr_bufferSize)(
      cusolver_handle(), rows, narrow(a.columns), narrow(count), elements(a.data), rows, elements(tau),
      &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, orgqr, ungqr)(cusolver_handle(), rows, narrow(a.columns), narrow(count),
                                                    elements(a.data), rows, elements(tau),
                                                    elements(work.on_device()), size, work.status()));
}

static void unmqr(const Dense& a, const void* tau, Transpose transpose, const Dense& b) {
  narrow(a.rows * std::max(a.columns, b.columns));
  const int rows = narrow(a.rows);
  const cublasOperation_t turn = operation(transpose, a.type);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, ormqr_bufferSize, unmqr_bufferSize)(
      cusolver_handle(), CUBLAS_SIDE_LEFT, turn, rows, narrow(b.columns), narrow(a.columns), elements(a.data),
      rows, elements(tau), elements(b.data), rows, &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, ormqr, unmqr)(
      cusolver_handle(), CUBLAS_SIDE_LEFT, turn, rows, narrow(b.columns), narrow(a.columns), elements(a.data),
      rows, elements(tau), elements(b.data), rows, elements(work.on_device()), size, work.status()));
}

}  // namespace cuda

namespace cpu {

static void geqrf(const Dense& a, void* tau) {
  with_workspace(a.type, [&](void* work, std::int64_t size) {
    return lapack(a.type, "geqrf", a.rows, a.columns, a.data, a.rows, tau, work, size);
  });
}

static void ungqr(const Dense& a, std::int64_t count, const void* tau) {
  with_workspace(a.type, [&](void* work, std::int64_t size) {
    return lapack(a.type, is_complex(a.type) ? "ungqr" : "orgqr", a.rows, a.columns, count, a.data, a.rows,
                  tau, work, size);
  });
}

static void unmqr(const Dense& a, const void* tau, Transpose transpose, const Dense& b) {
  with_workspace(a.type, [&](void* work, std::int64_t size) {
    return lapack(a.type, is_complex(a.type) ? "unmqr" : "ormqr", "L", letter_of(transpose, a.type), b.rows,
                  b.columns, a.columns, a.data, a.rows, tau, b.data, b.rows, work, size);
  });
}

}  // namespace cpu

void numerics::geqrf(const Dense& a, void* tau) { for_device(cuda::geqrf, cpu::geqrf)(a, tau); }

void numerics::ungqr(const Dense& a, std::int64_t count, const void* tau) {
  for_device(cuda::ungqr, cpu::ungqr)(a, count, tau);
}

void numerics::unmqr(const Dense& a, const void* tau, Transpose transpose, const Dense& b) {
  for_device(cuda::unmqr, cpu::unmqr)(a, tau, transpose, b);
}

}  // namespace gpulab
