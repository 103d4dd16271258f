// The CUDA runtime's last error, and the names of errors.
#include <atomic>
#include <utility>

#include "device/cpu/emulation/runtime/faults.hpp"
#include "device/cpu/emulation/runtime/state.hpp"

namespace {

thread_local cudaError_t last_error = cudaSuccess;
std::atomic<cudaError_t> deferred_error = cudaSuccess;

struct ErrorText {
  int code;
  const char* name;
  const char* meaning;
};

ErrorText text_of(int error) {
#define GPULAB_ROW(name, number, meaning) {number, #name, meaning},
  static constexpr ErrorText table[] = {GPULAB_CUDA_ERRORS(GPULAB_ROW)};
  for (const ErrorText& row : table) {
    if (row.code == error) return row;
  }
  return {error, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

void gpulab::emulation::defer_error(cudaError_t error) {
  cudaError_t none = cudaSuccess;
  deferred_error.compare_exchange_strong(none, error);
}

int gpulab::emulation::exchange_last_error(int error) {
  return gpulabExchangeLastError(static_cast<cudaError_t>(error));
}

cudaError_t gpulabReport(cudaError_t error) {
  if (error != cudaSuccess) last_error = error;
  return error;
}

cudaError_t gpulabExchangeLastError(cudaError_t error) { return std::exchange(last_error, error); }

const char* cudaGetErrorName(cudaError_t error) { return text_of(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error).meaning; }
cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return last_error; }
cudaError_t cudaDeviceSynchronize() { return gpulabReport(deferred_error.exchange(cudaSuccess)); }
