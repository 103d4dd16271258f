// Host memory that the GPU reads and writes directly.
#pragma once

#include <cstddef>

namespace gpulab {

// It is never freed. The memory is gpulab's own, lent to the context, so it outlives a reset.
class PinnedBlock {
 public:
  explicit PinnedBlock(std::size_t bytes) : bytes_(bytes) {}

  // Of whole pages that are there already, and stay.
  PinnedBlock(std::byte* memory, std::size_t bytes) : bytes_(bytes), memory_(memory) {}

  // Allocates and pins it, if that has not been done on the present card. Memory that the system will not pin
  // still serves for copies, though slowly.
  std::byte* data();

 private:
  std::size_t bytes_;
  std::byte* memory_ = nullptr;
  unsigned long long context_ = 0;
};

}  // namespace gpulab
