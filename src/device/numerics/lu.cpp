// The LU factorisation, and solutions by it.
#include <algorithm>
#include <vector>

#include "device/cpu/lapack.hpp"
#include "device/cuda/cusolver.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t, std::int64_t,
                                  cudaDataType, void*, std::int64_t, std::int64_t*, cudaDataType, void*,
                                  std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, std::int64_t,
                                             std::int64_t, cudaDataType, const void*, std::int64_t,
                                             cudaDataType, std::size_t*, std::size_t*);
cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t, cusolverDnParams_t, cublasOperation_t, std::int64_t,
                                  std::int64_t, cudaDataType, const void*, std::int64_t, const std::int64_t*,
                                  cudaDataType, void*, std::int64_t, int*);
}  // namespace api

static void getrf(const Dense& a, std::int64_t* pivots) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  check(GPULAB_CUSOLVER(Xgetrf_bufferSize)(cusolver_handle(), default_options(), a.rows, a.columns, type,
                                           a.data, a.rows, type, &work.device_bytes, &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgetrf)(cusolver_handle(), default_options(), a.rows, a.columns, type, a.data, a.rows,
                                pivots, type, work.on_device(), work.device_bytes, work.on_host(),
                                work.host_bytes, work.status()));
}

static void getrs(const Dense& a, const std::int64_t* pivots, Transpose transpose, const Dense& b) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  work.allocate();
  check(GPULAB_CUSOLVER(Xgetrs)(cusolver_handle(), default_options(), operation(transpose, a.type), a.rows,
                                b.columns, type, a.data, a.rows, pivots, type, b.data, b.rows,
                                work.status()));
}

}  // namespace cuda

namespace cpu {

static void getrf(const Dense& a, std::int64_t* pivots) {
  as_one_launch("getrf", [&] {
    std::vector<int> narrow(a.diagonal_length());
    lapack(a.type, "getrf", a.rows, a.columns, a.data, a.rows, narrow.data());
    std::ranges::copy(narrow, pivots);
  });
}

static void getrs(const Dense& a, const std::int64_t* pivots, Transpose transpose, const Dense& b) {
  as_one_launch("getrs", [&] {
    const std::vector<int> narrow(pivots, pivots + a.rows);
    lapack(a.type, "getrs", letter_of(transpose, a.type), a.rows, b.columns, a.data, a.rows, narrow.data(),
           b.data, b.rows);
  });
}

}  // namespace cpu

void numerics::getrf(const Dense& a, std::int64_t* pivots) { for_device(cuda::getrf, cpu::getrf)(a, pivots); }

void numerics::getrs(const Dense& a, const std::int64_t* pivots, Transpose transpose, const Dense& b) {
  for_device(cuda::getrs, cpu::getrs)(a, pivots, transpose, b);
}

}  // namespace gpulab
