#include "device/cuda/staging_lane.hpp"

#include <algorithm>
#include <cstring>

namespace gpulab::cuda {

std::byte* allocate_pinned(std::size_t bytes) {
  void* memory = nullptr;
  check(driver().cuMemHostAlloc(&memory, bytes, 0), "pinning host memory for a transfer");
  return static_cast<std::byte*>(memory);
}

StagingLane::StagingLane() {
  constexpr std::string_view action = "setting up a transfer";
  check(driver().cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING), action);
  for (Slot& slot : slots_) {
    slot.pinned = allocate_pinned(piece_bytes);
    check(driver().cuEventCreate(&slot.copied, CU_EVENT_DISABLE_TIMING), action);
  }
}

void StagingLane::upload(CUdeviceptr destination, const std::byte* source, std::size_t bytes,
                         const std::stop_token& stop) {
  constexpr std::string_view action = "uploading";
  for (std::size_t offset = 0; offset < bytes && !stop.stop_requested(); offset += piece_bytes) {
    const Slot& slot = slot_at(offset);
    const std::size_t length = std::min(piece_bytes, bytes - offset);
    check(driver().cuEventSynchronize(slot.copied), action);
    std::memcpy(slot.pinned, source + offset, length);
    check(driver().cuMemcpyHtoDAsync(destination + offset, slot.pinned, length, stream_), action);
    check(driver().cuEventRecord(slot.copied, stream_), action);
  }
  check(driver().cuStreamSynchronize(stream_), action);
}

void StagingLane::download(std::byte* destination, CUdeviceptr source, std::size_t bytes,
                           const std::stop_token& stop) {
  constexpr std::string_view action = "downloading";
  const auto request = [&](std::size_t offset) {
    if (offset >= bytes) return;
    const Slot& slot = slot_at(offset);
    const std::size_t length = std::min(piece_bytes, bytes - offset);
    check(driver().cuMemcpyDtoHAsync(slot.pinned, source + offset, length, stream_), action);
    check(driver().cuEventRecord(slot.copied, stream_), action);
  };
  request(0);
  for (std::size_t offset = 0; offset < bytes && !stop.stop_requested(); offset += piece_bytes) {
    request(offset + piece_bytes);
    const Slot& slot = slot_at(offset);
    check(driver().cuEventSynchronize(slot.copied), action);
    std::memcpy(destination + offset, slot.pinned, std::min(piece_bytes, bytes - offset));
  }
  if (stop.stop_requested()) check(driver().cuStreamSynchronize(stream_), action);
}

void StagingLane::close() {
  for (const Slot& slot : slots_) {
    driver().cuMemFreeHost(slot.pinned);
    driver().cuEventDestroy(slot.copied);
  }
  driver().cuStreamDestroy(stream_);
}

}  // namespace gpulab::cuda
