// Singular values and vectors, on a GPU by the routine that suits the size.
#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "core/host.hpp"
#include "device/cpu/lapack.hpp"
#include "device/cuda/cublas.hpp"
#include "device/cuda/cusolver.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cublasStatus_t cublasDgeam_64(cublasHandle_t, cublasOperation_t, cublasOperation_t, std::int64_t,
                              std::int64_t, const double*, const double*, std::int64_t, const double*,
                              const double*, std::int64_t, double*, std::int64_t);
cusolverStatus_t cusolverDnCreateGesvdjInfo(gesvdjInfo_t*);
cusolverStatus_t cusolverDnDestroyGesvdjInfo(gesvdjInfo_t);
cusolverStatus_t cusolverDnDgesvdjBatched(cusolverDnHandle_t, cusolverEigMode_t, int, int, double*, int,
                                          double*, double*, int, double*, int, double*, int, int*,
                                          gesvdjInfo_t, int);
cusolverStatus_t cusolverDnDgesvdjBatched_bufferSize(cusolverDnHandle_t, cusolverEigMode_t, int, int,
                                                     const double*, int, const double*, const double*, int,
                                                     const double*, int, int*, gesvdjInfo_t, int);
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
}  // namespace api

static Buffer copy_of(const Dense& a) {
  Buffer copy(a.bytes());
  device().copy(copy.data(), a.data, a.bytes());
  return copy;
}

static void copy_matrix(const Dense& result, const MatrixOperand& source) {
  const ElementType type = result.type;
  check(GPULAB_CUBLAS(type, geam_64)(cublas_handle(), operation(source.transpose, type), CUBLAS_OP_N,
                                     result.rows, result.columns, unit_scalar(type), elements(source.data),
                                     source.leading, zero_scalar, elements(result.data), result.rows,
                                     elements(result.data), result.rows));
}

// The routine always wants room for a square U and V.
static void svd_by_jacobi(const Dense& a, void* values, const Dense& u, const Dense& v) {
  const bool vectors = u.data != nullptr;
  const Dense square_u{a.type, a.rows, a.rows, a.pages};
  narrow(a.rows * a.rows * a.pages);
  const Buffer copy = copy_of(a);
  const Buffer spare_u(vectors && u.columns == a.rows ? 0 : square_u.bytes());
  const Buffer spare_v(vectors ? 0 : v.bytes());
  void* left = spare_u.data() != nullptr ? spare_u.data() : u.data;
  void* right = vectors ? v.data : spare_v.data();

  gesvdjInfo_t created = nullptr;
  check(GPULAB_CUSOLVER(CreateGesvdjInfo)(&created));
  const std::unique_ptr<gesvdjInfo, decltype(&cusolverDnDestroyGesvdjInfo)> options(
      created, GPULAB_CUSOLVER(DestroyGesvdjInfo));
  const int rows = narrow(a.rows);
  const int columns = narrow(a.columns);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, gesvdjBatched_bufferSize, gesvdjBatched_bufferSize)(
      cusolver_handle(), eigen_mode(vectors), rows, columns, elements(copy.data()), rows, elements(values),
      elements(left), rows, elements(right), columns, &size, created, narrow(a.pages)));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate(a.pages);
  check(GPULAB_TYPED_CUSOLVER(a.type, gesvdjBatched, gesvdjBatched)(
      cusolver_handle(), eigen_mode(vectors), rows, columns, elements(copy.data()), rows, elements(values),
      elements(left), rows, elements(right), columns, elements(work.on_device()), size, work.status(),
      created, narrow(a.pages)));
  if (vectors && left != u.data) {
    copy_matrix({a.type, u.rows * u.columns, a.pages, 1, u.data}, {left, a.rows * a.rows});
  }
}

// By the polar form, which is many times faster than QR iteration. It gives up if it had to perturb a nearly
// singular matrix, since that costs accuracy.
static bool try_gesvd_in_place(const Dense& a, void* values, const Dense& u, const Dense& v) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType real = data_type(real_of(a.type));
  const int economy = u.columns == a.columns ? 1 : 0;
  Workspace work;
  check(GPULAB_CUSOLVER(Xgesvdp_bufferSize)(cusolver_handle(), default_options(), eigen_mode(true), economy,
                                            a.rows, a.columns, type, a.data, a.rows, real, values, type,
                                            u.data, a.rows, type, v.data, a.columns, type, &work.device_bytes,
                                            &work.host_bytes));
  work.allocate();
  double perturbation = 0;
  check(GPULAB_CUSOLVER(Xgesvdp)(cusolver_handle(), default_options(), eigen_mode(true), economy, a.rows,
                                 a.columns, type, a.data, a.rows, real, values, type, u.data, a.rows, type,
                                 v.data, a.columns, type, work.on_device(), work.device_bytes, work.on_host(),
                                 work.host_bytes, work.status(), &perturbation));
  return work.read_status() == 0 && perturbation == 0;
}

static void svd_by_qr_iteration(const Dense& a, void* values, const Dense& u, const Dense& v) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType real = data_type(real_of(a.type));
  const bool vectors = u.data != nullptr;
  const signed char which = !vectors ? 'N' : u.columns == a.rows ? 'A' : 'S';
  const Buffer copy = copy_of(a);
  const Buffer turned(vectors ? v.bytes() : 0);
  Workspace work;
  check(GPULAB_CUSOLVER(Xgesvd_bufferSize)(cusolver_handle(), default_options(), which, which, a.rows,
                                           a.columns, type, copy.data(), a.rows, real, values, type, u.data,
                                           a.rows, type, turned.data(), a.columns, type, &work.device_bytes,
                                           &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgesvd)(cusolver_handle(), default_options(), which, which, a.rows, a.columns, type,
                                copy.data(), a.rows, real, values, type, u.data, a.rows, type, turned.data(),
                                a.columns, type, work.on_device(), work.device_bytes, work.on_host(),
                                work.host_bytes, work.status()));
  require_convergence(work.read_status(), "singular values");
  if (vectors) copy_matrix(v, {turned.data(), v.rows, Transpose::conjugate});
}

static void gesvd(const Dense& a, const Dense& values, const Dense& u, const Dense& v) {
  if (a.pages > 1 && a.rows <= most_for_batched_svd) return svd_by_jacobi(a, values.data, u, v);
  const bool suits_polar = a.pages > 1 && u.data != nullptr && a.columns >= fewest_for_svd_in_place;
  for (std::int64_t page = 0; page < a.pages; ++page) {
    host().poll_interrupt();
    void* own_values = values.page(page).data;
    if (suits_polar && try_gesvd_in_place(a.page(0).at(copy_of(a.page(page)).data()), own_values,
                                          u.page(page), v.page(page)))
      continue;
    svd_by_qr_iteration(a.page(page), own_values, u.page(page), v.page(page));
  }
}

}  // namespace cuda

namespace cpu {

template <class Real>
static void make_adjoint(const Dense& square) {
  auto* parts = static_cast<Real*>(square.data);
  const std::int64_t width = is_complex(square.type) ? 2 : 1;
  for (std::int64_t column = 0; column < square.columns; ++column) {
    for (std::int64_t row = 0; row < column; ++row) {
      Real* above = parts + (row + column * square.rows) * width;
      std::swap_ranges(above, above + width, parts + (column + row * square.rows) * width);
    }
  }
  for (std::int64_t k = 0; width == 2 && k < square.rows * square.columns; ++k) parts[2 * k + 1] *= -1;
}

static void decompose_in_place(const Dense& a, void* values, const Dense& u, const Dense& v) {
  std::vector<double> reals(5 * a.columns);
  const char* job = u.data == nullptr ? "N" : u.columns == a.rows ? "A" : "S";
  const int info = with_workspace(a.type, [&](void* work, std::int64_t size) {
    const auto run = [&](auto... more) {
      return lapack(a.type, "gesvd", job, job, a.rows, a.columns, a.data, a.rows, values, u.data, a.rows,
                    v.data, a.columns, work, size, more...);
    };
    return is_complex(a.type) ? run(reals.data()) : run();
  });
  require_convergence(info, "singular values");
  if (v.data != nullptr) (is_single(a.type) ? make_adjoint<float> : make_adjoint<double>)(v);
}

static void gesvd(const Dense& a, const Dense& values, const Dense& u, const Dense& v) {
  const Buffer copy(a.page_bytes());
  for (std::int64_t page = 0; page < a.pages; ++page) {
    std::memcpy(copy.data(), a.page(page).data, copy.bytes());
    decompose_in_place(a.page(0).at(copy.data()), values.page(page).data, u.page(page), v.page(page));
  }
}

static bool try_gesvd_in_place(const Dense& a, void* values, const Dense& u, const Dense& v) {
  decompose_in_place(a, values, u, v);
  return true;
}

}  // namespace cpu

void numerics::gesvd(const Dense& a, const Dense& values, const Dense& u, const Dense& v) {
  for_device(cuda::gesvd, cpu::gesvd)(a, values, u, v);
}

bool numerics::try_gesvd_in_place(const Dense& a, void* values, const Dense& u, const Dense& v) {
  return for_device(cuda::try_gesvd_in_place, cpu::try_gesvd_in_place)(a, values, u, v);
}

}  // namespace gpulab
