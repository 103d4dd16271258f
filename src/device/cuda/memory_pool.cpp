#include "device/cuda/memory_pool.hpp"

#include <algorithm>
#include <cstdint>

namespace gpulab::cuda {
namespace {

constexpr std::size_t most_spare_blocks = 128;
constexpr std::size_t spare_shares = 32;

// Ignores the result: it fails only once the GPU is lost or the process is ending.
void give_back(void* memory) {
  if (memory != nullptr) driver().cuMemFreeAsync(address(memory), main_stream);
}

}  // namespace

MemoryPool::MemoryPool(CUdevice card, std::size_t total_bytes)
    : most_spare_bytes_(total_bytes / spare_shares) {
  check(driver().cuDeviceGetDefaultMemPool(&pool_, card), "opening the GPU's memory pool");
  keep_freed_memory();
}

void MemoryPool::keep_freed_memory() const {
  cuuint64_t threshold = UINT64_MAX;
  check(driver().cuMemPoolSetAttribute(pool_, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &threshold),
        "setting up the GPU's memory pool");
}

void* MemoryPool::allocate(std::size_t bytes, Stream& stream) {
  const auto spare =
      std::find_if(spare_.rbegin(), spare_.rend(), [&](const Block& block) { return block.bytes == bytes; });
  if (spare != spare_.rend()) {
    void* const memory = spare->memory;
    spare_.erase(std::next(spare).base());
    spare_bytes_ -= bytes;
    return memory;
  }
  if (spare_bytes_ > most_spare_bytes_ || spare_.size() > (stream.is_empty() ? 1 : 2) * most_spare_blocks)
    stream.send_now([this] { give_back_excess(); });
  CUdeviceptr memory = 0;
  const CUresult result = driver().cuMemAllocFromPoolAsync(&memory, bytes, pool_, main_stream);
  if (result == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
  check(result, "allocating memory");
  return pointer(memory);
}

void MemoryPool::release(void* memory, std::size_t bytes) noexcept {
  spare_.push_back({memory, bytes});
  spare_bytes_ += bytes;
}

void MemoryPool::give_back_excess() {
  for (; spare_bytes_ > most_spare_bytes_ || spare_.size() > most_spare_blocks; spare_.pop_front()) {
    give_back(spare_.front().memory);
    spare_bytes_ -= spare_.front().bytes;
  }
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
  return on_card + (reserved - used) + spare_bytes_;
}

void MemoryPool::trim() {
  for (const Block& block : spare_) give_back(block.memory);
  spare_.clear();
  spare_bytes_ = 0;
  // The pool counts memory as free only once the host has seen the stream pass its release.
  check(driver().cuStreamSynchronize(main_stream), "waiting for the GPU");
  check(driver().cuMemPoolTrimTo(pool_, 0), "trimming the GPU's memory pool");
}

}  // namespace gpulab::cuda
