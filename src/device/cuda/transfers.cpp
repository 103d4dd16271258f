#include "device/cuda/transfers.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <future>
#include <utility>

#include "core/host.hpp"
#include "device/huge_pages.hpp"
#include "toolchain/system.hpp"

namespace gpulab::cuda {
namespace {

constexpr std::size_t ring_bytes = std::size_t{1} << 20;
constexpr std::size_t largest_small_copy = ring_bytes / 8;
constexpr std::size_t smallest_share = 2 * StagingLane::piece_bytes;
constexpr std::size_t smallest_large_copy = 2 * smallest_share;
constexpr std::chrono::milliseconds between_polls{50};

std::size_t most_lanes() { return std::min<std::size_t>(usable_cores(), 16); }

std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

}  // namespace

std::byte* Transfers::claim_from_ring(std::size_t bytes) {
  refuse_after_fork();
  if (ring_ == nullptr) ring_ = allocate_pinned(ring_bytes);
  if (ring_used_ + bytes > ring_bytes) {
    wait_for_main_stream();
    ring_used_ = 0;
  }
  return ring_ + std::exchange(ring_used_, round_up(ring_used_ + bytes, 64));
}

template <class Copy>
void Transfers::share_among_lanes(std::size_t bytes, const Copy& copy) {
  const std::size_t count = std::min(most_lanes(), bytes / smallest_share);
  if (lanes_.size() < count) lanes_.resize(count);
  const std::size_t share = round_up((bytes + count - 1) / count, StagingLane::piece_bytes);
  std::stop_source stop;
  std::vector<std::future<void>> running;
  for (std::size_t offset = 0; offset < bytes; offset += share) {
    running.push_back(std::async(std::launch::async, [&, offset] {
      context_->make_current();
      copy(lanes_[offset / share], offset, std::min(share, bytes - offset), stop.get_token());
    }));
  }
  try {
    for (auto& lane : running) {
      while (lane.wait_for(between_polls) != std::future_status::ready) host().poll_interrupt();
      lane.get();
    }
  } catch (...) {
    stop.request_stop();  // each future waits for its thread
    throw;
  }
}

void Transfers::close() {
  for (StagingLane& lane : lanes_) lane.close();
  if (ring_ != nullptr) driver().cuMemFreeHost(ring_);
  *this = Transfers(*context_);
}

void Transfers::upload(void* destination, const void* source, std::size_t bytes) {
  if (bytes <= largest_small_copy) {
    const void* pinned = std::memcpy(claim_from_ring(bytes), source, bytes);
    return check(driver().cuMemcpyHtoDAsync(address(destination), pinned, bytes, main_stream), "uploading");
  }
  wait_for_main_stream();
  if (bytes < smallest_large_copy) {
    return check(driver().cuMemcpyHtoD(address(destination), source, bytes), "uploading");
  }
  share_among_lanes(bytes, [&](StagingLane& lane, std::size_t offset, std::size_t length, const auto& stop) {
    lane.upload(address(destination) + offset, static_cast<const std::byte*>(source) + offset, length, stop);
  });
}

void Transfers::download(void* destination, const void* source, std::size_t bytes) {
  if (bytes <= largest_small_copy) {
    std::byte* pinned = claim_from_ring(bytes);
    check(driver().cuMemcpyDtoHAsync(pinned, address(source), bytes, main_stream), "downloading");
    wait_for_main_stream();
    std::memcpy(destination, pinned, bytes);
    ring_used_ = 0;
    return;
  }
  wait_for_main_stream();
  if (bytes < smallest_large_copy) {
    return check(driver().cuMemcpyDtoH(destination, address(source), bytes), "downloading");
  }
  prefer_huge_pages(destination, bytes);
  share_among_lanes(bytes, [&](StagingLane& lane, std::size_t offset, std::size_t length, const auto& stop) {
    lane.download(static_cast<std::byte*>(destination) + offset, address(source) + offset, length, stop);
  });
}

}  // namespace gpulab::cuda
