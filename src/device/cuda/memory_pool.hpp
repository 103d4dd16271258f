// Device memory, from the card's stream-ordered pool. Some, such as slices of a virtual GPU, have none.
#pragma once

#include <cstddef>
#include <deque>

#include "device/cuda/driver.hpp"
#include "device/stream.hpp"

namespace gpulab::cuda {

class MemoryPool {
 public:
  MemoryPool(CUdevice card, std::size_t total_bytes);

  // After foreign code has reset the context. Only a pool's memory outlives that.
  void recover_from_reset();

  void* allocate(std::size_t bytes, Stream& stream);  // null when memory is short
  void release(void* memory, std::size_t bytes) noexcept;

  // This and `trim` are for when nothing waits in the stream, since that may still use what was released.
  void give_back_excess();

  // Free on the card, or in the pool.
  std::size_t available_bytes() const;

  // Waits for the device, and gives back all that is not in use.
  void trim();

 private:
  struct Block {
    void* memory = nullptr;
    std::size_t bytes = 0;
  };

  // Tells the driver to keep freed memory rather than return it at every wait.
  void keep_freed_memory() const;
  void give_back(void* memory) const;

  CUmemoryPool pool_ = nullptr;
  std::size_t blocks_in_use_ = 0;

  // A loop frees and allocates the same few sizes. Handing those straight back saves two driver calls, and is
  // safe because all work is on one stream. The newest is last.
  std::deque<Block> spare_;
  std::size_t spare_bytes_ = 0;
  std::size_t most_spare_bytes_;
};

}  // namespace gpulab::cuda
