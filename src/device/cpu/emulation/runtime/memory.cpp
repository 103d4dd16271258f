// The CUDA runtime's allocations.
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "device/cpu/emulation/runtime/state.hpp"
#include "device/debugging.hpp"

using namespace gpulab::emulation;

namespace {

constexpr std::size_t alignment = 512;

std::size_t padded(std::size_t bytes) { return (bytes + alignment - 1) / alignment * alignment; }

// Who gave the memory, which decides the call that takes it back.
enum class Origin : std::uint8_t { device, managed, pinned, registered };

struct Allocation {
  char* start;
  std::size_t bytes;
  Origin origin;
};

class Allocations {
 public:
  void add(const Allocation& allocation) {
    const std::scoped_lock lock(mutex_);
    by_start_.insert_or_assign(allocation.start, allocation);
  }

  std::optional<Allocation> around(const void* pointer) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_start_.lower_bound(pointer);
    if (found == by_start_.end() || pointer >= found->second.start + found->second.bytes) return std::nullopt;
    return found->second;
  }

  bool remove(const void* start, Origin origin) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_start_.find(start);
    if (found == by_start_.end() || found->second.origin != origin) return false;
    release(found->second);
    by_start_.erase(found);
    return true;
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [start, allocation] : by_start_) release(allocation);
    by_start_.clear();
  }

 private:
  static void release(const Allocation& allocation) {
    if (allocation.origin != Origin::registered) std::free(allocation.start);
  }

  std::mutex mutex_;
  std::map<const void*, Allocation, std::greater<>> by_start_;
};

// Never destroyed: a program's static objects free their memory at exit.
Allocations& allocations() {
  static auto* const all = new Allocations;
  return *all;
}

// Padded as a GPU's are, since working programs read a little past the end. gpulab.check is there to find
// that.
cudaError_t allocate(void** memory, std::size_t bytes, Origin origin) {
  if (memory == nullptr) return report(cudaErrorInvalidValue);
  *memory = nullptr;
  if (bytes == 0) return cudaSuccess;
  if (bytes >= PTRDIFF_MAX ||
      posix_memalign(memory, alignment, gpulab::is_checking() ? bytes : padded(bytes)) != 0)
    return report(cudaErrorMemoryAllocation);
  allocations().add({static_cast<char*>(*memory), bytes, origin});
  return cudaSuccess;
}

std::size_t saturated_product(std::size_t left, std::size_t right) {
  std::size_t product = 0;
  return __builtin_mul_overflow(left, right, &product) ? SIZE_MAX : product;
}

}  // namespace

bool gpulab::emulation::is_valid_range(const void* start, std::size_t bytes) {
  const auto allocation = allocations().around(start);
  if (!allocation || allocation->origin == Origin::registered) return start != nullptr && bytes < PTRDIFF_MAX;
  return bytes <= allocation->bytes - (static_cast<const char*>(start) - allocation->start);
}

void gpulab::emulation::free_all_memory() { allocations().clear(); }

cudaError_t cudaMalloc(void** memory, size_t bytes) { return allocate(memory, bytes, Origin::device); }
cudaError_t cudaMallocHost(void** memory, size_t bytes) { return allocate(memory, bytes, Origin::pinned); }
cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(memory, bytes);
}
cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned /*flags*/) {
  return allocate(memory, bytes, Origin::managed);
}

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream) {
  const cudaError_t error = check_stream(stream);
  return error != cudaSuccess ? error : cudaMalloc(memory, bytes);
}

cudaError_t cudaMallocPitch(void** memory, size_t* pitch, size_t width, size_t height) {
  if (pitch == nullptr || width >= PTRDIFF_MAX) return report(cudaErrorInvalidValue);
  *pitch = padded(width);
  return cudaMalloc(memory, saturated_product(*pitch, height));
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  if (memory == nullptr) return report(cudaErrorInvalidValue);
  *memory = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width,
                         saturated_product(extent.height, extent.depth));
}

cudaError_t cudaFree(void* memory) {
  const bool is_freed = memory == nullptr || allocations().remove(memory, Origin::device) ||
                        allocations().remove(memory, Origin::managed);
  return is_freed ? cudaDeviceSynchronize() : report(cudaErrorInvalidValue);
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  const cudaError_t error = check_stream(stream);
  return error != cudaSuccess ? error : cudaFree(memory);
}

cudaError_t cudaFreeHost(void* memory) {
  return report(memory == nullptr || allocations().remove(memory, Origin::pinned) ? cudaSuccess
                                                                                  : cudaErrorInvalidValue);
}

cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned /*flags*/) {
  if (memory == nullptr || bytes == 0) return report(cudaErrorInvalidValue);
  if (allocations().around(memory)) return report(cudaErrorHostMemoryAlreadyRegistered);
  allocations().add({static_cast<char*>(memory), bytes, Origin::registered});
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* memory) {
  return report(allocations().remove(memory, Origin::registered) ? cudaSuccess
                                                                 : cudaErrorHostMemoryNotRegistered);
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned /*flags*/) {
  if (on_device == nullptr || !allocations().around(on_host)) return report(cudaErrorInvalidValue);
  *on_device = on_host;
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  if (attributes == nullptr) return report(cudaErrorInvalidValue);
  void* const address = const_cast<void*>(pointer);
  const auto allocation = allocations().around(pointer);
  if (!allocation) {
    *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, address};
  } else if (allocation->origin == Origin::device) {
    *attributes = {cudaMemoryTypeDevice, 0, address, nullptr};
  } else {
    *attributes = {allocation->origin == Origin::managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost, 0,
                   address, address};
  }
  return cudaSuccess;
}
