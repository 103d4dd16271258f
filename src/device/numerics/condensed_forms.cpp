// Reductions to tridiagonal and bidiagonal form.
#include "device/cpu/lapack.hpp"
#include "device/cuda/cusolver.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cusolverStatus_t cusolverDnDsytrd(cusolverDnHandle_t, cublasFillMode_t, int, double*, int, double*, double*,
                                  double*, double*, int, int*);
cusolverStatus_t cusolverDnDsytrd_bufferSize(cusolverDnHandle_t, cublasFillMode_t, int, const double*, int,
                                             const double*, const double*, const double*, int*);
cusolverStatus_t cusolverDnDgebrd(cusolverDnHandle_t, int, int, double*, int, double*, double*, double*,
                                  double*, double*, int, int*);
cusolverStatus_t cusolverDnDgebrd_bufferSize(cusolverDnHandle_t, int, int, int*);
}  // namespace api

static void hetrd(const Dense& a, const Dense& bands, void* taus) {
  constexpr cublasFillMode_t triangle = CUBLAS_FILL_MODE_LOWER;
  const int n = narrow(a.rows);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, sytrd_bufferSize, hetrd_bufferSize)(
      cusolver_handle(), triangle, n, elements(a.data), n, elements(bands.data), elements(bands.column(1)),
      elements(taus), &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, sytrd, hetrd)(
      cusolver_handle(), triangle, n, elements(a.data), n, elements(bands.data), elements(bands.column(1)),
      elements(taus), elements(work.on_device()), size, work.status()));
}

static void gebrd(const Dense& a, const Dense& bands, const Dense& taus) {
  const int rows = narrow(a.rows);
  const int columns = narrow(a.columns);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, gebrd_bufferSize, gebrd_bufferSize)(cusolver_handle(), rows, columns,
                                                                          &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, gebrd, gebrd)(cusolver_handle(), rows, columns, elements(a.data), rows,
                                                    elements(bands.data), elements(bands.column(1)),
                                                    elements(taus.data), elements(taus.column(1)),
                                                    elements(work.on_device()), size, work.status()));
}

}  // namespace cuda

namespace cpu {

static void hetrd(const Dense& a, const Dense& bands, void* taus) {
  with_workspace(a.type, [&](void* work, std::int64_t size) {
    return lapack(a.type, is_complex(a.type) ? "hetrd" : "sytrd", "L", a.rows, a.data, a.rows, bands.data,
                  bands.column(1), taus, work, size);
  });
}

static void gebrd(const Dense& a, const Dense& bands, const Dense& taus) {
  with_workspace(a.type, [&](void* work, std::int64_t size) {
    return lapack(a.type, "gebrd", a.rows, a.columns, a.data, a.rows, bands.data, bands.column(1), taus.data,
                  taus.column(1), work, size);
  });
}

}  // namespace cpu

void numerics::hetrd(const Dense& a, const Dense& bands, void* taus) {
  for_device(cuda::hetrd, cpu::hetrd)(a, bands, taus);
}

void numerics::gebrd(const Dense& a, const Dense& bands, const Dense& taus) {
  for_device(cuda::gebrd, cpu::gebrd)(a, bands, taus);
}

}  // namespace gpulab
