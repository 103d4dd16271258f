// What the scheduler and the code generator know of the device.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gpulab::schedule {

struct Card {
  std::int64_t multiprocessors = 1;
  std::size_t total_bytes = 0;
  bool is_cpu = false;

  // Whether a loop has more elements than the device has threads. Only then is it worth tuning.
  bool is_filled_by(std::int64_t count) const { return count > multiprocessors * 2048; }
};

constexpr std::int64_t block_threads = 256;  // as in codegen/kernels/tile.cuh
constexpr std::int64_t warp_threads = 32;

// Enough blocks for a few full waves at any usual occupancy.
constexpr std::int64_t blocks_per_multiprocessor = 24;

// Leaves room in 32 bits for the padding of partial tiles and blocks.
constexpr std::int64_t max_narrow_count = std::int64_t{1} << 30;

constexpr std::int64_t divide_up(std::int64_t total, std::int64_t part) { return (total + part - 1) / part; }

// The least power of two that reaches `wanted`, but at most `limit`.
constexpr std::int64_t threads_for(std::int64_t wanted, std::int64_t limit) {
  std::int64_t threads = 1;
  while (threads < wanted && threads < limit) threads *= 2;
  return threads;
}

}  // namespace gpulab::schedule
