// Eigenvalues and eigenvectors.
#include <cstring>
#include <vector>

#include "device/cpu/lapack.hpp"
#include "device/cuda/cusolver.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t, cublasFillMode_t,
                                  std::int64_t, cudaDataType, void*, std::int64_t, cudaDataType, void*,
                                  cudaDataType, void*, std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t,
                                             cublasFillMode_t, std::int64_t, cudaDataType, const void*,
                                             std::int64_t, cudaDataType, const void*, cudaDataType,
                                             std::size_t*, std::size_t*);
cusolverStatus_t cusolverDnXgeev(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t, cusolverEigMode_t,
                                 std::int64_t, cudaDataType, void*, std::int64_t, cudaDataType, void*,
                                 cudaDataType, void*, std::int64_t, cudaDataType, void*, std::int64_t,
                                 cudaDataType, void*, std::size_t, void*, std::size_t, int*);
cusolverStatus_t cusolverDnXgeev_bufferSize(cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t,
                                            cusolverEigMode_t, std::int64_t, cudaDataType, const void*,
                                            std::int64_t, cudaDataType, const void*, cudaDataType,
                                            const void*, std::int64_t, cudaDataType, const void*,
                                            std::int64_t, cudaDataType, std::size_t*, std::size_t*);
}  // namespace api

static void heevd(const Dense& a, void* values, bool vectors) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType real = data_type(real_of(a.type));
  constexpr cublasFillMode_t triangle = CUBLAS_FILL_MODE_LOWER;
  Workspace work;
  check(GPULAB_CUSOLVER(Xsyevd_bufferSize)(cusolver_handle(), default_options(), eigen_mode(vectors),
                                           triangle, a.rows, type, a.data, a.rows, real, values, type,
                                           &work.device_bytes, &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xsyevd)(cusolver_handle(), default_options(), eigen_mode(vectors), triangle, a.rows,
                                type, a.data, a.rows, real, values, type, work.on_device(), work.device_bytes,
                                work.on_host(), work.host_bytes, work.status()));
  require_convergence(work.read_status(), "eigenvalues");
}

// It came with CUDA 12.6.2.
static void geev(const Dense& a, void* values, void* vectors) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType complex = data_type(complex_of(a.type));
  const std::int64_t n = a.rows;
  Workspace work;
  check(GPULAB_CUSOLVER(Xgeev_bufferSize)(cusolver_handle(), default_options(), eigen_mode(false),
                                          eigen_mode(vectors != nullptr), n, type, a.data, n, complex, values,
                                          type, nullptr, n, type, vectors, n, type, &work.device_bytes,
                                          &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgeev)(cusolver_handle(), default_options(), eigen_mode(false),
                               eigen_mode(vectors != nullptr), n, type, a.data, n, complex, values, type,
                               nullptr, n, type, vectors, n, type, work.on_device(), work.device_bytes,
                               work.on_host(), work.host_bytes, work.status()));
  require_convergence(work.read_status(), "eigenvalues");
}

}  // namespace cuda

namespace cpu {

static void heevd(const Dense& a, void* values, bool vectors) {
  const std::int64_t n = a.rows;
  const std::int64_t real_count = is_complex(a.type) ? 1 + 5 * n + (vectors ? 2 * n * n : 0) : 0;
  const Buffer reals(real_count * size_of(real_of(a.type)));
  std::vector<int> integers(3 + 5 * n);
  const int info = with_workspace(a.type, [&](void* work, std::int64_t size) {
    const auto run = [&](std::string_view name, auto... more) {
      return lapack(a.type, name, vectors ? "V" : "N", "U", n, a.data, n, values, work, size, more...,
                    integers.data(), 3 + 5 * n);
    };
    return is_complex(a.type) ? run("heevd", reals.data(), real_count) : run("syevd");
  });
  require_convergence(info, "eigenvalues");
}

static void geev(const Dense& a, void* values, void* vectors) {
  const std::int64_t n = a.rows;
  const std::size_t part = size_of(real_of(a.type));
  const Buffer scratch(2 * n * part);
  auto* reals = static_cast<std::byte*>(scratch.data());
  const char* job = vectors == nullptr ? "N" : "V";
  const int info = with_workspace(a.type, [&](void* work, std::int64_t size) {
    if (is_complex(a.type)) {
      return lapack(a.type, "geev", "N", job, n, a.data, n, values, vectors, n, vectors, n, work, size,
                    reals);
    }
    return lapack(a.type, "geev", "N", job, n, a.data, n, reals, reals + n * part, vectors, n, vectors, n,
                  work, size);
  });
  require_convergence(info, "eigenvalues");
  for (std::int64_t k = 0; !is_complex(a.type) && k < 2 * n; ++k) {
    std::memcpy(static_cast<std::byte*>(values) + k * part, reals + (k / 2 + k % 2 * n) * part, part);
  }
}

}  // namespace cpu

void numerics::heevd(const Dense& a, void* values, bool vectors) {
  for_device(cuda::heevd, cpu::heevd)(a, values, vectors);
}

void numerics::geev(const Dense& a, void* values, void* vectors) {
  for_device(cuda::geev, cpu::geev)(a, values, vectors);
}

}  // namespace gpulab
