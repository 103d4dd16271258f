// Singular values and eigenvalues by cuSOLVER, each by the routine that suits the size.
#include <memory>

#include "core/host.hpp"
#include "device/cuda/driver.hpp"
#include "device/cuda/solver.hpp"
#include "device/cuda/solver_calls.hpp"

namespace gpulab::cuda {
namespace {

cusolverEigMode_t job(bool vectors) {
  return vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

Buffer copy_of(const Dense& a) {
  Buffer copy(a.bytes());
  device().copy(copy.data(), a.data, a.bytes());
  return copy;
}

void require_convergence(const Workspace& work, std::string_view what) {
  if (work.read_status() != 0) fail("linalg:noConvergence", "the {} did not converge", what);
}

}  // namespace

void Solver::gesvd(const Dense& a, const Dense& values, const Dense& u, const Dense& v) {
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

// The routine always wants room for a square U and V.
void Solver::svd_by_jacobi(const Dense& a, void* values, const Dense& u, const Dense& v) {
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
      handle(), job(vectors), rows, columns, elements(copy.data()), rows, elements(values), elements(left),
      rows, elements(right), columns, &size, created, narrow(a.pages)));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate(a.pages);
  check(GPULAB_TYPED_CUSOLVER(a.type, gesvdjBatched, gesvdjBatched)(
      handle(), job(vectors), rows, columns, elements(copy.data()), rows, elements(values), elements(left),
      rows, elements(right), columns, elements(work.on_device()), size, work.status(), created,
      narrow(a.pages)));
  if (vectors && left != u.data) {
    blas_.copy({a.type, u.rows * u.columns, a.pages, 1, u.data}, {left, a.rows * a.rows});
  }
}

// By the polar form, which is many times faster than QR iteration. It gives up if it had to perturb a nearly
// singular matrix, since that costs accuracy.
bool Solver::try_gesvd_in_place(const Dense& a, void* values, const Dense& u, const Dense& v) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType real = data_type(real_of(a.type));
  const int economy = u.columns == a.columns ? 1 : 0;
  Workspace work;
  check(GPULAB_CUSOLVER(Xgesvdp_bufferSize)(
      handle(), default_options(), job(true), economy, a.rows, a.columns, type, a.data, a.rows, real, values,
      type, u.data, a.rows, type, v.data, a.columns, type, &work.device_bytes, &work.host_bytes));
  work.allocate();
  double perturbation = 0;
  check(GPULAB_CUSOLVER(Xgesvdp)(handle(), default_options(), job(true), economy, a.rows, a.columns, type,
                                 a.data, a.rows, real, values, type, u.data, a.rows, type, v.data, a.columns,
                                 type, work.on_device(), work.device_bytes, work.on_host(), work.host_bytes,
                                 work.status(), &perturbation));
  return work.read_status() == 0 && perturbation == 0;
}

void Solver::svd_by_qr_iteration(const Dense& a, void* values, const Dense& u, const Dense& v) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType real = data_type(real_of(a.type));
  const bool vectors = u.data != nullptr;
  const signed char which = !vectors ? 'N' : u.columns == a.rows ? 'A' : 'S';
  const Buffer copy = copy_of(a);
  const Buffer turned(vectors ? v.bytes() : 0);
  Workspace work;
  check(GPULAB_CUSOLVER(Xgesvd_bufferSize)(
      handle(), default_options(), which, which, a.rows, a.columns, type, copy.data(), a.rows, real, values,
      type, u.data, a.rows, type, turned.data(), a.columns, type, &work.device_bytes, &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgesvd)(handle(), default_options(), which, which, a.rows, a.columns, type,
                                copy.data(), a.rows, real, values, type, u.data, a.rows, type, turned.data(),
                                a.columns, type, work.on_device(), work.device_bytes, work.on_host(),
                                work.host_bytes, work.status()));
  require_convergence(work, "singular values");
  if (vectors) blas_.copy(v, {turned.data(), v.rows, Transpose::conjugate});
}

void Solver::hetrd(const Dense& a, const Dense& bands, void* taus) {
  constexpr cublasFillMode_t triangle = CUBLAS_FILL_MODE_LOWER;
  const int n = narrow(a.rows);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, sytrd_bufferSize, hetrd_bufferSize)(
      handle(), triangle, n, elements(a.data), n, elements(bands.data), elements(bands.column(1)),
      elements(taus), &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, sytrd, hetrd)(
      handle(), triangle, n, elements(a.data), n, elements(bands.data), elements(bands.column(1)),
      elements(taus), elements(work.on_device()), size, work.status()));
}

void Solver::gebrd(const Dense& a, const Dense& bands, const Dense& taus) {
  const int rows = narrow(a.rows);
  const int columns = narrow(a.columns);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, gebrd_bufferSize, gebrd_bufferSize)(handle(), rows, columns, &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, gebrd, gebrd)(
      handle(), rows, columns, elements(a.data), rows, elements(bands.data), elements(bands.column(1)),
      elements(taus.data), elements(taus.column(1)), elements(work.on_device()), size, work.status()));
}

void Solver::heevd(const Dense& a, void* values, bool vectors) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType real = data_type(real_of(a.type));
  constexpr cublasFillMode_t triangle = CUBLAS_FILL_MODE_LOWER;
  Workspace work;
  check(GPULAB_CUSOLVER(Xsyevd_bufferSize)(handle(), default_options(), job(vectors), triangle, a.rows, type,
                                           a.data, a.rows, real, values, type, &work.device_bytes,
                                           &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xsyevd)(handle(), default_options(), job(vectors), triangle, a.rows, type, a.data,
                                a.rows, real, values, type, work.on_device(), work.device_bytes,
                                work.on_host(), work.host_bytes, work.status()));
  require_convergence(work, "eigenvalues");
}

// It came with CUDA 12.6.2.
void Solver::geev(const Dense& a, void* values, void* vectors) {
  const cudaDataType type = data_type(a.type);
  const cudaDataType complex = data_type(complex_of(a.type));
  const std::int64_t n = a.rows;
  Workspace work;
  check(GPULAB_CUSOLVER(Xgeev_bufferSize)(handle(), default_options(), job(false), job(vectors != nullptr), n,
                                          type, a.data, n, complex, values, type, nullptr, n, type, vectors,
                                          n, type, &work.device_bytes, &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgeev)(handle(), default_options(), job(false), job(vectors != nullptr), n, type,
                               a.data, n, complex, values, type, nullptr, n, type, vectors, n, type,
                               work.on_device(), work.device_bytes, work.on_host(), work.host_bytes,
                               work.status()));
  require_convergence(work, "eigenvalues");
}

}  // namespace gpulab::cuda
