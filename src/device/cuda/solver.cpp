#include "device/cuda/solver.hpp"

#include <algorithm>
#include <utility>

#include "device/cuda/driver.hpp"
#include "device/cuda/libraries.hpp"
#include "device/cuda/solver_calls.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab::cuda {

const SharedLibrary& cusolver() {
  static const SharedLibrary library = nvidia_library("cusolver", "linear algebra on the GPU");
  return library;
}

void check(cusolverStatus_t status) {
  if (status == CUSOLVER_STATUS_SUCCESS) return;
  wait_for_main_stream();  // raises an earlier kernel's fault, if that is the cause
  constexpr std::size_t usual_workspace = std::size_t{32} << 20;
  if (status == CUSOLVER_STATUS_ALLOC_FAILED) throw OutOfMemory(usual_workspace);
  fail("device:cusolver", "cuSOLVER failed with status {}", static_cast<int>(status));
}

cusolverDnParams_t default_options() {
  static cusolverDnParams_t options = nullptr;
  if (options == nullptr) check(GPULAB_CUSOLVER(CreateParams)(&options));
  return options;
}

// The device may still be reading the host's part.
Workspace::~Workspace() {
  if (!host_.empty()) driver().cuStreamSynchronize(main_stream);
}

void Workspace::allocate(std::int64_t statuses) {
  device_ = Buffer(std::max<std::size_t>(device_bytes, 1));
  status_ = Buffer(statuses * sizeof(int));
  host_.resize(host_bytes);
  span_.emplace(trace::Work::routine, "cuSOLVER");
  ++counters().launches;
}

int Workspace::read_status() const {
  int value = 0;
  device().download(&value, status(), sizeof value);
  return value;
}

cusolverDnContext* Solver::handle() {
  if (handle_ != nullptr) return handle_;
  cusolverDnHandle_t created = nullptr;
  if (GPULAB_CUSOLVER(Create)(&created) != CUSOLVER_STATUS_SUCCESS) {
    device().drop_caches();
    check(GPULAB_CUSOLVER(Create)(&created));
  }
  return handle_ = created;
}

void Solver::close() {
  if (handle_ != nullptr) GPULAB_CUSOLVER(Destroy)(std::exchange(handle_, nullptr));
}

void Solver::getrf(const Dense& a, std::int64_t* pivots) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  check(GPULAB_CUSOLVER(Xgetrf_bufferSize)(handle(), default_options(), a.rows, a.columns, type, a.data,
                                           a.rows, type, &work.device_bytes, &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgetrf)(handle(), default_options(), a.rows, a.columns, type, a.data, a.rows, pivots,
                                type, work.on_device(), work.device_bytes, work.on_host(), work.host_bytes,
                                work.status()));
}

void Solver::getrs(const Dense& a, const std::int64_t* pivots, Transpose transpose, const Dense& b) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  work.allocate();
  check(GPULAB_CUSOLVER(Xgetrs)(handle(), default_options(), operation(transpose, a.type), a.rows, b.columns,
                                type, a.data, a.rows, pivots, type, b.data, b.rows, work.status()));
}

void Solver::potrf(const Dense& a, std::int32_t* failed_at) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  check(GPULAB_CUSOLVER(Xpotrf_bufferSize)(handle(), default_options(), CUBLAS_FILL_MODE_LOWER, a.rows, type,
                                           a.data, a.rows, type, &work.device_bytes, &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xpotrf)(handle(), default_options(), CUBLAS_FILL_MODE_LOWER, a.rows, type, a.data,
                                a.rows, type, work.on_device(), work.device_bytes, work.on_host(),
                                work.host_bytes, failed_at));
}

void Solver::trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b) {
  const trace::Span span(trace::Work::routine, "trsm");
  blas_.trsm(a, triangle, transpose, b);
  ++counters().launches;
}

void Solver::geqrf(const Dense& a, void* tau) {
  const cudaDataType type = data_type(a.type);
  Workspace work;
  check(GPULAB_CUSOLVER(Xgeqrf_bufferSize)(handle(), default_options(), a.rows, a.columns, type, a.data,
                                           a.rows, type, tau, type, &work.device_bytes, &work.host_bytes));
  work.allocate();
  check(GPULAB_CUSOLVER(Xgeqrf)(handle(), default_options(), a.rows, a.columns, type, a.data, a.rows, type,
                                tau, type, work.on_device(), work.device_bytes, work.on_host(),
                                work.host_bytes, work.status()));
}

void Solver::ungqr(const Dense& a, std::int64_t count, const void* tau) {
  narrow(a.rows * a.columns);
  const int rows = narrow(a.rows);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, orgqr_bufferSize, ungqr_bufferSize)(
      handle(), rows, narrow(a.columns), narrow(count), elements(a.data), rows, elements(tau), &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, orgqr, ungqr)(handle(), rows, narrow(a.columns), narrow(count),
                                                    elements(a.data), rows, elements(tau),
                                                    elements(work.on_device()), size, work.status()));
}

void Solver::unmqr(const Dense& a, const void* tau, Transpose transpose, const Dense& b) {
  narrow(a.rows * std::max(a.columns, b.columns));
  const int rows = narrow(a.rows);
  const cublasOperation_t turn = operation(transpose, a.type);
  int size = 0;
  check(GPULAB_TYPED_CUSOLVER(a.type, ormqr_bufferSize, unmqr_bufferSize)(
      handle(), CUBLAS_SIDE_LEFT, turn, rows, narrow(b.columns), narrow(a.columns), elements(a.data), rows,
      elements(tau), elements(b.data), rows, &size));
  Workspace work;
  work.device_bytes = size * size_of(a.type);
  work.allocate();
  check(GPULAB_TYPED_CUSOLVER(a.type, ormqr, unmqr)(
      handle(), CUBLAS_SIDE_LEFT, turn, rows, narrow(b.columns), narrow(a.columns), elements(a.data), rows,
      elements(tau), elements(b.data), rows, elements(work.on_device()), size, work.status()));
}

void Solver::solve_pages(const Dense& a, const Dense& b) {
  // The batched routines give a page few threads, so a few large pages are faster one by one.
  if (a.rows <= 32 || a.pages * 16 >= a.rows) {
    const trace::Span span(trace::Work::routine, "cuBLAS");
    blas_.solve_pages(a, b);
    ++counters().launches;
    return;
  }
  const Buffer scratch(a.columns * size_of(ElementType::complex128));
  auto* pivots = static_cast<std::int64_t*>(scratch.data());
  for (std::int64_t page = 0; page < a.pages; ++page) {
    if (a.rows == a.columns) {
      getrf(a.page(page), pivots);
      getrs(a.page(page), pivots, Transpose::none, b.page(page));
    } else {
      geqrf(a.page(page), scratch.data());
      unmqr(a.page(page), scratch.data(), Transpose::conjugate, b.page(page));
      trsm(a.page(page), Triangle::upper, Transpose::none, b.page(page));
    }
  }
}

}  // namespace gpulab::cuda
