#include "device/cuda/cublas.hpp"

#include <utility>

#include "device/buffer.hpp"
#include "device/cuda/libraries.hpp"

namespace gpulab::cuda {

constexpr std::size_t blas_workspace = std::size_t{32} << 20;

const SharedLibrary& cublas() {
  static const SharedLibrary library = nvidia_library("cublas", "a matrix product on the GPU");
  return library;
}

void check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  wait_for_main_stream();  // raises an earlier kernel's fault, if that is the cause
  if (status == CUBLAS_STATUS_ALLOC_FAILED) throw OutOfMemory(blas_workspace);
  fail("device:cublas", "cuBLAS failed: {}", GPULAB_FUNCTION_IN(cublas(), cublasGetStatusString)(status));
}

// A new handle uses the main stream, and full precision rather than TF32.
cublasContext* BlasHandle::get() {
  if (handle_ == nullptr && open() != CUBLAS_STATUS_SUCCESS) {
    device().drop_caches();
    check(static_cast<cublasStatus_t>(open()));
  }
  // Setting the stream forgets the workspace.
  if (std::exchange(stream_, work_stream) != work_stream) {
    check(GPULAB_FUNCTION_IN(cublas(), cublasSetStream_v2)(handle_, work_stream));
    check(GPULAB_FUNCTION_IN(cublas(), cublasSetWorkspace_v2)(handle_, workspace_, blas_workspace));
  }
  return handle_;
}

// With a workspace of its own, a call that is captured picks the same kernels as any other, and allocates
// nothing.
int BlasHandle::open() {
  CUdeviceptr memory = 0;
  if (driver().cuMemAlloc(&memory, blas_workspace) != CUDA_SUCCESS) return CUBLAS_STATUS_ALLOC_FAILED;
  cublasHandle_t created = nullptr;
  if (const cublasStatus_t status = GPULAB_FUNCTION_IN(cublas(), cublasCreate_v2)(&created);
      status != CUBLAS_STATUS_SUCCESS) {
    driver().cuMemFree(memory);
    return status;
  }
  handle_ = created;
  workspace_ = pointer(memory);
  stream_ = main_stream;
  return GPULAB_FUNCTION_IN(cublas(), cublasSetWorkspace_v2)(handle_, workspace_, blas_workspace);
}

void BlasHandle::close() {
  if (handle_ == nullptr) return;
  GPULAB_FUNCTION_IN(cublas(), cublasDestroy_v2)(std::exchange(handle_, nullptr));
  driver().cuMemFree(address(workspace_));
}

}  // namespace gpulab::cuda
