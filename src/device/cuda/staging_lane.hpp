// One thread's share of a large transfer: it fills one pinned buffer while the GPU empties the other.
#pragma once

#include <array>
#include <cstddef>
#include <stop_token>

#include "device/cuda/driver.hpp"

namespace gpulab::cuda {

// Lives as long as the context.
std::byte* allocate_pinned(std::size_t bytes);

// Not ordered with the main stream, so wait for that first. The copy is complete on return, unless
// it was asked to stop.
class StagingLane {
 public:
  static constexpr std::size_t piece_bytes = std::size_t{2} << 20;

  StagingLane();

  void upload(CUdeviceptr destination, const std::byte* source, std::size_t bytes,
              const std::stop_token& stop);
  void download(std::byte* destination, CUdeviceptr source, std::size_t bytes, const std::stop_token& stop);

  // Not a destructor, because after a reset there is nothing left to free.
  void close();

 private:
  struct Slot {
    std::byte* pinned = nullptr;
    CUevent copied = nullptr;
  };

  const Slot& slot_at(std::size_t offset) const { return slots_[offset / piece_bytes % 2]; }

  CUstream stream_ = nullptr;
  std::array<Slot, 2> slots_;
};

}  // namespace gpulab::cuda
