// Memory that MPI shares among the ranks of one machine. Each has a ring of slots there, through which the
// bulk of its incoming messages passes.
#pragma once

#include <cstddef>
#include <map>

#include "device/pinned_block.hpp"
#include "ranks/mpi.hpp"

namespace gpulab::ranks {

class SharedWindow {
 public:
  static constexpr std::size_t slot_count = 8;
  static constexpr std::size_t slot_bytes = std::size_t{2} << 20;

  // All the ranks make it together. It reaches none where MPI cannot share memory or the machine lacks room.
  explicit SharedWindow(Mpi& mpi);

  bool reaches(int rank) const { return rings_.contains(rank); }

  // The slot in that rank's ring for a message's chunk of that number. For the device it is pinned.
  std::byte* slot(int rank, std::size_t chunk, bool is_for_device);

 private:
  struct Ring {
    std::byte* memory;
    PinnedBlock pinned;
  };

  std::map<int, Ring> rings_;
};

}  // namespace gpulab::ranks
