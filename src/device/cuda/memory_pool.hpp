// Device memory, from the card's stream-ordered pool.
#pragma once

#include <array>
#include <cstddef>

#include "device/cuda/driver.hpp"

namespace gpulab::cuda {

class MemoryPool {
 public:
  explicit MemoryPool(CUdevice card);

  // Tells the driver to keep freed memory rather than return it at every wait.
  void keep_freed_memory() const;

  void* allocate(std::size_t bytes);  // null when memory is short
  void release(void* memory, std::size_t bytes) noexcept;

  // Free on the card, or in the pool.
  std::size_t available_bytes() const;

  // Waits for the device, and gives back all that is not in use.
  void trim();

 private:
  struct Block {
    void* memory = nullptr;
    std::size_t bytes = 0;
  };

  CUmemoryPool pool_ = nullptr;

  // A loop over small arrays frees and allocates the same few sizes. Handing those straight back saves
  // two driver calls, and is safe because all work is on one stream.
  std::array<Block, 16> recent_ = {};
  std::size_t next_slot_ = 0;

  // A large block is kept only for the very next allocation, so that it never adds to what the pool takes.
  Block last_large_;
};

}  // namespace gpulab::cuda
