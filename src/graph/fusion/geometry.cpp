#include "graph/fusion/geometry.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace gpulab {
namespace {

constexpr std::int64_t block_threads = 256;  // as in kernels/tile.cuh
constexpr std::int64_t warp_threads = 32;
constexpr std::int64_t ticket_count = 2048;  // as in kernels/reduce.cuh

// Enough blocks for a few full waves at any usual occupancy.
constexpr std::int64_t blocks_per_multiprocessor = 24;
constexpr std::int64_t blocks_to_fill_multiprocessor = 6;

// A thread should read a few tiles for each time that it takes part in combining results.
constexpr std::int64_t min_tiles_per_thread = 4;

// Smaller teams make a wave of blocks span more memory than the cache holds.
constexpr std::int64_t smallest_team = 8;

constexpr std::int64_t max_tiles_in_turn = 8;

// On the CPU, threads that take turns at one run of memory only pay while it stays in the cache.
constexpr std::int64_t max_shared_tiles_on_cpu = 4096;

std::int64_t divide_up(std::int64_t total, std::int64_t part) { return (total + part - 1) / part; }

// The least power of two that reaches `wanted`, but at most `limit`.
std::int64_t threads_for(std::int64_t wanted, std::int64_t limit) {
  const auto clamped = static_cast<std::uint64_t>(std::clamp<std::int64_t>(wanted, 1, limit));
  return static_cast<std::int64_t>(std::bit_ceil(clamped));
}

std::int64_t product(std::span<const std::int64_t> extents) {
  return std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies{});
}

LaunchShape launch_shape(std::int64_t blocks, std::int64_t x, std::int64_t y) {
  return {{static_cast<unsigned>(blocks), 1, 1}, {static_cast<unsigned>(x), static_cast<unsigned>(y), 1}};
}

// Blocks span several columns, so that a stencil's or a transpose's neighbours meet in the cache.
void share_map(Geometry& geometry, std::int64_t columns, AccessPattern pattern, bool repeats) {
  const std::int64_t tall = pattern.transposed ? 8 : 64;
  const std::int64_t x =
      threads_for(geometry.tiles, std::max(tall, block_threads / threads_for(columns, block_threads)));
  const std::int64_t y = threads_for(columns, block_threads / x);
  geometry.slots = columns;
  const std::int64_t runs = divide_up(geometry.tiles, x);
  if (repeats) {
    const std::int64_t wanted_blocks = device().properties().multiprocessors * blocks_per_multiprocessor;
    geometry.work = std::clamp<std::int64_t>(runs * divide_up(columns, y) / wanted_blocks, 1,
                                             std::min(runs, max_tiles_in_turn));
  }
  geometry.block_columns = divide_up(runs, geometry.work);
  geometry.launch = launch_shape(geometry.block_columns * divide_up(columns, y), x, y);
}

void share_reduction(Geometry& geometry, bool first_axis_reduced, AccessPattern pattern) {
  const DeviceProperties& properties = device().properties();
  const std::int64_t wanted_blocks =
      std::min(properties.multiprocessors * blocks_per_multiprocessor, 2 * ticket_count);
  const std::int64_t most_useful = divide_up(geometry.work, min_tiles_per_thread);

  // The team is the threads of a block that work on one slot. Half a warp must run along the first axis.
  std::int64_t team = threads_for(most_useful, block_threads);
  if (!first_axis_reduced) {
    // With few slots to a block, what its folds read again stays in the cache.
    const std::int64_t to_fill_device = pattern.folds
                                            ? block_threads
                                            : std::max(wanted_blocks * block_threads / geometry.slots,
                                                       std::min(smallest_team, most_useful / 2));
    team = std::min(
        team, threads_for(to_fill_device, block_threads / threads_for(geometry.slots, warp_threads / 2)));
  }
  if (properties.kind == DeviceKind::cpu && geometry.work * geometry.slots > max_shared_tiles_on_cpu)
    team = 1;

  const std::int64_t slots_per_block = threads_for(geometry.slots, block_threads / team);
  geometry.block_columns = divide_up(geometry.slots, slots_per_block);
  const std::int64_t most_splits = std::min(divide_up(most_useful, team), team * warp_threads);
  // Partial results for many slots cost more memory traffic than further blocks would gain.
  const bool fills_device =
      geometry.block_columns >= properties.multiprocessors * blocks_to_fill_multiprocessor;
  geometry.splits =
      fills_device ? 1 : std::clamp<std::int64_t>(wanted_blocks / geometry.block_columns, 1, most_splits);
  const std::int64_t blocks = geometry.block_columns * geometry.splits;
  geometry.launch = first_axis_reduced ? launch_shape(blocks, team, slots_per_block)
                                       : launch_shape(blocks, slots_per_block, team);
}

}  // namespace

Geometry choose_geometry(const LoopStructure& structure, std::span<const std::int64_t> extents,
                         AccessPattern pattern) {
  Geometry geometry;
  geometry.tiles = divide_up(extents[0], structure.lanes);
  // Where tiles cannot move whole, neighbouring threads take neighbouring elements instead.
  if (!pattern.aligned) {
    const std::int64_t spread = threads_for(geometry.tiles, pattern.transposed ? 8 : warp_threads);
    geometry.spread_bits = std::countr_zero(static_cast<std::uint64_t>(spread));
    geometry.tiles = divide_up(geometry.tiles, spread) * spread;
  }
  const std::int64_t reduced = product(extents.subspan(1, structure.other_reduced_axes));
  const std::int64_t kept = product(extents.subspan(1 + structure.other_reduced_axes));
  if (structure.reducer == nullptr) {
    share_map(geometry, kept, pattern, structure.repeats);
  } else {
    geometry.slots = structure.first_axis_reduced ? kept : kept * geometry.tiles;
    geometry.work = structure.first_axis_reduced ? reduced * geometry.tiles : reduced;
    share_reduction(geometry, structure.first_axis_reduced, pattern);
  }
  return geometry;
}

}  // namespace gpulab
