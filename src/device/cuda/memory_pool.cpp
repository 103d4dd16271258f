#include "device/cuda/memory_pool.hpp"

#include <algorithm>
#include <cstdint>

#include "toolchain/locations.hpp"

namespace gpulab::cuda {
namespace {

constexpr std::size_t most_spare_blocks = 128;
constexpr std::size_t spare_shares = 32;

}  // namespace

MemoryPool::MemoryPool(CUdevice card, std::size_t total_bytes)
    : most_spare_bytes_(total_bytes / spare_shares) {
  constexpr std::string_view action = "opening the GPU's memory pool";
  int has_pools = 0;
  check(driver().cuDeviceGetAttribute(&has_pools, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED, card), action);
  if (has_pools == 0 || environment_variable("GPULAB_MEMORY_POOL") == "0") return;
  check(driver().cuDeviceGetDefaultMemPool(&pool_, card), action);
  keep_freed_memory();
}

// Ignores the result: it fails only once the GPU is lost or the process is ending.
void MemoryPool::give_back(void* memory) const {
  if (memory == nullptr) return;
  if (pool_ != nullptr) {
    driver().cuMemFreeAsync(address(memory), main_stream);
  } else {
    driver().cuStreamSynchronize(main_stream);
    driver().cuMemFree(address(memory));
  }
}

void MemoryPool::recover_from_reset() {
  if (pool_ != nullptr) return keep_freed_memory();
  spare_.clear();
  spare_bytes_ = 0;
  if (blocks_in_use_ == 0) return;
  declare_lost(CUDA_ERROR_CONTEXT_IS_DESTROYED);
  raise(CUDA_ERROR_CONTEXT_IS_DESTROYED, "recovering from a reset");
}

void MemoryPool::keep_freed_memory() const {
  std::uint64_t threshold = UINT64_MAX;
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
    ++blocks_in_use_;
    return memory;
  }
  if (spare_bytes_ > most_spare_bytes_ || spare_.size() > (stream.is_empty() ? 1 : 2) * most_spare_blocks)
    stream.send_now([this] { give_back_excess(); });
  CUdeviceptr memory = 0;
  const CUresult result = pool_ != nullptr
                              ? driver().cuMemAllocFromPoolAsync(&memory, bytes, pool_, main_stream)
                              : driver().cuMemAlloc(&memory, bytes);
  if (result == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
  check(result, "allocating memory");
  ++blocks_in_use_;
  return pointer(memory);
}

void MemoryPool::release(void* memory, std::size_t bytes) noexcept {
  spare_.push_back({memory, bytes});
  spare_bytes_ += bytes;
  --blocks_in_use_;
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
  std::uint64_t reserved = 0;
  std::uint64_t used = 0;
  constexpr std::string_view action = "measuring free memory";
  check(driver().cuMemGetInfo(&on_card, &total), action);
  if (pool_ == nullptr) return on_card + spare_bytes_;
  check(driver().cuMemPoolGetAttribute(pool_, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &reserved), action);
  check(driver().cuMemPoolGetAttribute(pool_, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &used), action);
  return on_card + (reserved - used) + spare_bytes_;
}

void MemoryPool::trim() {
  for (const Block& block : spare_) give_back(block.memory);
  spare_.clear();
  spare_bytes_ = 0;
  if (pool_ == nullptr) return;
  // The pool counts memory as free only once the host has seen the stream pass its release.
  check(driver().cuStreamSynchronize(main_stream), "waiting for the GPU");
  check(driver().cuMemPoolTrimTo(pool_, 0), "trimming the GPU's memory pool");
}

}  // namespace gpulab::cuda
