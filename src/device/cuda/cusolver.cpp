#include "device/cuda/cusolver.hpp"

#include <algorithm>
#include <utility>

#include "device/cuda/driver.hpp"
#include "device/cuda/libraries.hpp"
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

cusolverDnContext* SolverHandle::get() {
  if (handle_ != nullptr) return handle_;
  cusolverDnHandle_t created = nullptr;
  if (GPULAB_CUSOLVER(Create)(&created) != CUSOLVER_STATUS_SUCCESS) {
    device().drop_caches();
    check(GPULAB_CUSOLVER(Create)(&created));
  }
  return handle_ = created;
}

void SolverHandle::close() {
  if (handle_ != nullptr) GPULAB_CUSOLVER(Destroy)(std::exchange(handle_, nullptr));
}

}  // namespace gpulab::cuda
