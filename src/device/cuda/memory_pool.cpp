#include "device/cuda/memory_pool.hpp"

#include <cstdint>
#include <utility>

namespace gpulab::cuda {
namespace {

constexpr std::size_t largest_recent_block = std::size_t{1} << 20;

// Ignores the result: it fails only once the GPU is lost or the process is ending.
void give_back(void* memory) {
  if (memory != nullptr) driver().cuMemFreeAsync(address(memory), main_stream);
}

}  // namespace

MemoryPool::MemoryPool(CUdevice card) {
  check(driver().cuDeviceGetDefaultMemPool(&pool_, card), "opening the GPU's memory pool");
  keep_freed_memory();
}

void MemoryPool::keep_freed_memory() const {
  cuuint64_t threshold = UINT64_MAX;
  check(driver().cuMemPoolSetAttribute(pool_, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &threshold),
        "setting up the GPU's memory pool");
}

void* MemoryPool::allocate(std::size_t bytes) {
  for (Block& block : recent_) {
    if (block.bytes == bytes) return std::exchange(block, {}).memory;
  }
  const Block large = std::exchange(last_large_, {});
  if (large.bytes == bytes) return large.memory;
  give_back(large.memory);
  CUdeviceptr memory = 0;
  const CUresult result = driver().cuMemAllocFromPoolAsync(&memory, bytes, pool_, main_stream);
  if (result == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
  check(result, "allocating memory");
  return pointer(memory);
}

void MemoryPool::release(void* memory, std::size_t bytes) noexcept {
  if (bytes > largest_recent_block) return give_back(std::exchange(last_large_, {memory, bytes}).memory);
  for (Block& block : recent_) {
    if (block.memory != nullptr) continue;
    block = {memory, bytes};
    return;
  }
  give_back(std::exchange(recent_[next_slot_++ % recent_.size()], {memory, bytes}).memory);
}

std::size_t MemoryPool::available_bytes() const {
  std::size_t on_card = 0;
  std::size_t total = 0;
  cuuint64_t reserved = 0;
  cuuint64_t used = 0;
  constexpr std::string_view action = "measuring free memory";
  check(driver().cuMemGetInfo(&on_card, &total), action);
  check(driver().cuMemPoolGetAttribute(pool_, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &reserved), action);
  check(driver().cuMemPoolGetAttribute(pool_, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &used), action);
  return on_card + (reserved - used) + last_large_.bytes;
}

void MemoryPool::trim() {
  for (Block& block : recent_) give_back(std::exchange(block, {}).memory);
  give_back(std::exchange(last_large_, {}).memory);
  // The pool counts memory as free only once the host has seen the stream pass its release.
  check(driver().cuStreamSynchronize(main_stream), "waiting for the GPU");
  check(driver().cuMemPoolTrimTo(pool_, 0), "trimming the GPU's memory pool");
}

}  // namespace gpulab::cuda
