#include "codegen/geometry.hpp"

#include <algorithm>
#include <numeric>

namespace gpulab::codegen {

using namespace schedule;

// Blocks span several columns, so that a stencil's or a transpose's neighbours meet in the cache.
Geometry map_geometry(const Axes& axes, const LoopStructure& loop, const Card& card,
                      ParameterLayout& parameters) {
  constexpr std::int64_t max_tiles_in_turn = 8;
  const std::int64_t tiles = divide_up(axes.extents[0], std::int64_t{loop.lanes} * loop.spread) * loop.spread;
  const std::int64_t columns =
      std::accumulate(axes.extents.begin() + 1, axes.extents.end(), std::int64_t{1}, std::multiplies{});
  const std::int64_t tall = axes.is_transposed ? 8 : 64;
  const std::int64_t width =
      threads_for(tiles, std::max(tall, block_threads / threads_for(columns, block_threads)));
  const std::int64_t height = threads_for(columns, block_threads / width);
  const std::int64_t runs = divide_up(tiles, width);
  const std::int64_t spare =
      runs * divide_up(columns, height) / (card.multiprocessors * blocks_per_multiprocessor);
  const std::int64_t turns =
      loop.repeats ? std::clamp<std::int64_t>(spare, 1, std::min(runs, max_tiles_in_turn)) : 1;
  parameters.add_index(columns, "columns");
  parameters.add_index(turns, "turns");
  parameters.add_index(divide_up(runs, turns), "block_columns");
  return {divide_up(runs, turns) * divide_up(columns, height), width, height};
}

Geometry reduction_geometry(const ReductionOrder& order, std::size_t totals, ParameterLayout& parameters) {
  constexpr std::size_t max_reducer_bytes = 32;
  const std::int64_t block_columns = divide_up(order.slots, order.slots_per_block);
  parameters.add_index(order.is_along_first_axis ? order.reduced : order.kept, "leading_count");
  parameters.add_index(order.slots, "slots");
  parameters.add_index(order.work, "work");
  parameters.add_index(order.splits, "splits");
  parameters.add_index(block_columns, "block_columns");
  parameters.add_scratch();
  const std::int64_t partials =
      order.splits > 1 ? order.slots * (order.is_along_first_axis ? 1 : order.lanes) * order.splits : 0;
  Geometry geometry{block_columns * order.splits, order.team, order.slots_per_block,
                    partials * totals * max_reducer_bytes};
  if (!order.is_along_first_axis) std::swap(geometry.width, geometry.height);
  return geometry;
}

Geometry stencil_geometry(const Axes& axes, const LoopStructure& loop, ParameterLayout& parameters) {
  const std::int64_t block_columns = divide_up(axes.extents[0], loop.inner[0]);
  parameters.add_index(block_columns, "block_columns");
  return {block_columns * divide_up(axes.extents[1], loop.inner[1]), Patch::width,
          block_threads / Patch::width};
}

}  // namespace gpulab::codegen
