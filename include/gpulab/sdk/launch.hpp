// Launches kernels on gpulab's stream. Only a file that is compiled as CUDA gets these.
#pragma once

#include "functions.hpp"

#ifdef __CUDACC__

namespace gpulab {
inline namespace sdk {

// Work on it is in order with gpulab's own.
inline cudaStream_t stream() { return static_cast<cudaStream_t>(detail::api().stream()); }

// Throws unless a call of the CUDA runtime succeeded.
inline void check(cudaError_t result) {
  if (result != cudaSuccess) throw Error("cuda", std::string("CUDA failed: ") + cudaGetErrorString(result));
}

// The thread's position among all those of a one-dimensional launch.
__device__ inline std::size_t thread_index() { return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

struct Grid {
  dim3 blocks;
  dim3 threads;
  std::size_t shared_bytes = 0;
};

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), const Grid& grid, const Arguments&... arguments) {
  if (grid.blocks.x == 0 || grid.blocks.y == 0 || grid.blocks.z == 0) return;
  const auto [x, y, z] = grid.threads;
  if (x > 1024 || y > 1024 || z > 64 || x * y * z > 1024) {
    throw Error("gpulab:kernels:blockTooLarge",
                "a block of " + std::to_string(x) + "x" + std::to_string(y) + "x" + std::to_string(z) +
                    " threads is too large. It may have 1024 in all, and 1024x1024x64 at most");
  }
  kernel<<<grid.blocks, grid.threads, grid.shared_bytes, stream()>>>(arguments...);
  check(cudaGetLastError());
}

// With at least `threads` threads, in blocks of 256. The kernel must stop those past the end.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), std::size_t threads, const Arguments&... arguments) {
  constexpr unsigned block = 256;
  require(threads <= std::size_t{block} * 0x7fffffff, "a launch cannot have that many threads");
  launch(kernel, Grid{static_cast<unsigned>((threads + block - 1) / block), block}, arguments...);
}

namespace detail {

// So a failed <<< >>> is an error even where nobody asks.
[[maybe_unused]] static const auto cuda_error_hook = take_cuda_error = []() -> const char* {
  const cudaError_t result = cudaGetLastError();
  return result == cudaSuccess ? nullptr : cudaGetErrorString(result);
};

}  // namespace detail
}  // namespace sdk
}  // namespace gpulab

#endif
