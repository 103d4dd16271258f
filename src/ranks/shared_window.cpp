#include "ranks/shared_window.hpp"

#include <unistd.h>

#include <memory>

namespace gpulab::ranks {

SharedWindow::SharedWindow(Mpi& mpi) {
  constexpr std::size_t ring_bytes = slot_count * slot_bytes;
  // Whole pages are pinned, so no two rings may have one in common.
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  for (auto [rank, memory] : mpi.share_memory(ring_bytes + page)) {
    std::size_t room = ring_bytes + page;
    auto* const ring = static_cast<std::byte*>(std::align(page, ring_bytes, memory, room));
    rings_.emplace(rank, Ring{ring, PinnedBlock(ring, ring_bytes)});
  }
}

std::byte* SharedWindow::slot(int rank, std::size_t chunk, bool is_for_device) {
  Ring& ring = rings_.at(rank);
  return (is_for_device ? ring.pinned.data() : ring.memory) + chunk % slot_count * slot_bytes;
}

}  // namespace gpulab::ranks
