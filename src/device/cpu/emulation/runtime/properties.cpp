// What the CUDA runtime says of the CPU device.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <string_view>

#include "device/cpu/emulation/grid.hpp"
#include "device/cpu/emulation/runtime/state.hpp"

using namespace gpulab::emulation;

namespace {

const gpulab::DeviceProperties limits;

// Settings that change nothing on the host are kept only to be read back.
std::array<std::atomic<std::size_t>, 3> resource_limits = {1024, 1 << 20, 8 << 20};
std::atomic<cudaFuncCache> cache_preference = cudaFuncCachePreferNone;
std::atomic<int> shared_bytes_asked = 0;

std::size_t bytes_in_pages(int which) { return sysconf(which) * sysconf(_SC_PAGESIZE); }

template <class T>
cudaError_t give(T* destination, const T& value) {
  if (destination == nullptr) return report(cudaErrorInvalidValue);
  *destination = value;
  return cudaSuccess;
}

cudaDeviceProp make_properties() {
  cudaDeviceProp result{};
  std::ranges::copy(std::string_view("gpulab CPU device"), result.name);
  result.major = 7;  // as __CUDA_ARCH__ says
  result.minor = 5;
  result.totalGlobalMem = bytes_in_pages(_SC_PHYS_PAGES);
  result.totalConstMem = result.regsPerBlock = result.regsPerMultiprocessor = 65536;
  result.memPitch = INT_MAX;
  result.textureAlignment = 512;
  result.texturePitchAlignment = 32;
  result.maxTexture1D = result.maxTexture2D[0] = 131072;
  result.maxTexture1DLinear = 1 << 28;
  result.maxTexture2D[1] = 65536;
  std::ranges::fill(result.maxTexture3D, 16384);
  result.singleToDoublePrecisionPerfRatio = 2;
  result.sharedMemPerBlock = limits.max_shared_bytes_per_block;
  result.sharedMemPerBlockOptin = result.sharedMemPerMultiprocessor = max_dynamic_shared_bytes;
  result.multiProcessorCount = worker_count();
  result.warpSize = 32;
  result.maxThreadsPerBlock = result.maxThreadsPerMultiProcessor = max_block_threads;
  result.maxBlocksPerMultiProcessor = 1;
  std::ranges::copy(limits.max_block, result.maxThreadsDim);
  std::ranges::copy(limits.max_grid, result.maxGridSize);
  result.clockRate = 1000000;  // clock64 counts nanoseconds
  result.integrated = result.canMapHostMemory = result.hostRegisterSupported = 1;
  result.unifiedAddressing = result.managedMemory = 1;
  return result;
}

}  // namespace

std::size_t gpulab::emulation::dynamic_shared_limit() {
  return std::max(limits.max_shared_bytes_per_block, shared_bytes_asked.load());
}

cudaError_t cudaGetDeviceCount(int* count) { return give(count, 1); }
cudaError_t cudaGetDevice(int* device) { return give(device, 0); }
cudaError_t cudaSetDevice(int device) { return report(device == 0 ? cudaSuccess : cudaErrorInvalidDevice); }
cudaError_t cudaDriverGetVersion(int* version) { return give(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return give(version, CUDART_VERSION); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return device == 0 ? give(properties, make_properties()) : report(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (device != 0) return report(cudaErrorInvalidDevice);
  const cudaDeviceProp properties = make_properties();
#define GPULAB_CASE(name, number, member) \
  case number: return give(value, static_cast<int>(properties.member));
  switch (attribute) { GPULAB_CUDA_ATTRIBUTES(GPULAB_CASE) }
  return report(cudaErrorInvalidValue);
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  const cudaError_t error = give(total, bytes_in_pages(_SC_PHYS_PAGES));
  return error != cudaSuccess ? error : give(available, bytes_in_pages(_SC_AVPHYS_PAGES));
}

cudaError_t cudaDeviceReset() {
  free_all_memory();
  destroy_streams_and_events();
  shared_bytes_asked = 0;
  cudaDeviceSynchronize();
  cudaGetLastError();
  return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return limit < resource_limits.size() ? give(value, resource_limits[limit].load())
                                        : report(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  if (limit >= resource_limits.size()) return report(cudaErrorInvalidValue);
  resource_limits[limit] = value;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return give(preference, cache_preference.load());
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  cache_preference = preference;
  return cudaSuccess;
}

// A launch does not know its kernel's address, so the largest request holds for all.
cudaError_t cudaFuncSetAttribute(const void* /*kernel*/, cudaFuncAttribute attribute, int value) {
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  if (static_cast<std::size_t>(value) > max_dynamic_shared_bytes) return report(cudaErrorInvalidValue);
  shared_bytes_asked = std::max(shared_bytes_asked.load(), value);
  return cudaSuccess;
}

// Hints for hardware and tools that the host does not have.
cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) { return cudaSuccess; }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) { return cudaSuccess; }
cudaError_t cudaFuncSetCacheConfig(const void* /*kernel*/, cudaFuncCache /*preference*/) {
  return cudaSuccess;
}
cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }
