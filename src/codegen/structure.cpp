#include "codegen/structure.hpp"

#include <algorithm>
#include <bit>

namespace gpulab::codegen {
namespace {

using namespace schedule;

constexpr std::size_t access_width = 16;
constexpr std::size_t register_bytes = 128;
constexpr std::size_t most_unrolled_work = 512;
constexpr std::size_t heavy_work = 32;

struct Weight {
  Weight(const Window& window, const Task& task) {
    for (const Value& value : task.values) {
      const Op& op = window.ops[value.op];
      if (value.form == Form::load) {
        ++loads;
        is_bound_by_arithmetic &= 8 * op.count <= task.space.volume();
        widest = std::max(widest, size_of(op.type));
        if (!value.is_partial || 2 * task.space.volume(value.access.box) > task.space.volume())
          load_bytes += std::max<std::size_t>(size_of(op.type), 4);
      }
      is_plain &= value.form != Form::fold && value.form != Form::table_read &&
                  !(value.form == Form::apply && op.is_call());
      has_selects |= value.form == Form::select;
      if (value.form == Form::select) work += 2;
      if (value.form != Form::apply && (value.form != Form::table_read || op.function == nullptr)) continue;
      has_quick_forms |= op.type == ElementType::float32 && !op.function->quick.empty();
      loops |= op.function->cost == Cost::loop;
      work += static_cast<std::size_t>(op.function->cost);
    }
    for (const Store& store : task.stores) {
      widest = std::max(widest, size_of(window.ops[store.op].type));
      is_bound_by_arithmetic &= window.ops[store.op].kind == NodeKind::reduction;
    }
    is_bound_by_arithmetic &= work >= static_cast<std::size_t>(Cost::division);
  }

  std::size_t widest = 1;
  std::size_t loads = 0;
  std::size_t load_bytes = 0;
  std::size_t work = 0;
  bool loops = false;
  bool is_plain = true;
  bool has_selects = false;
  bool has_quick_forms = false;
  bool is_bound_by_arithmetic = true;
};

// As many lanes as make the widest access 16 bytes, while registers and compile time allow. A warp waits for
// its slowest element, so one that loops keeps to one lane.
void shape_map(LoopStructure& loop, const Window& window, const Task& task, const Axes& axes,
               const Weight& weight) {
  const std::size_t lanes =
      std::min({access_width / weight.widest, register_bytes / std::max<std::size_t>(weight.load_bytes, 1),
                most_unrolled_work / std::max<std::size_t>(weight.work, 1),
                static_cast<std::size_t>(axes.extents[0])});
  loop.lanes = static_cast<std::uint8_t>(weight.loops ? 1 : std::bit_floor(std::max<std::size_t>(lanes, 1)));
  const auto moves_whole = [&](const Store& store) {
    return is_aligned(window, task.space.positions[store.position], axes, loop.lanes);
  };
  // Where tiles cannot be stored whole, neighbouring threads take neighbouring elements instead.
  if (loop.lanes > 1 && !std::ranges::all_of(task.stores, moves_whole))
    loop.spread = static_cast<std::uint8_t>(
        threads_for(divide_up(axes.extents[0], loop.lanes), axes.is_transposed ? 8 : warp_threads));
  loop.is_ragged = axes.extents[0] % (std::int64_t{loop.lanes} * loop.spread) != 0;
  // A heavy map is bound by its instructions, of which starting a thread is a fair part.
  loop.repeats = weight.is_plain && weight.work >= static_cast<std::size_t>(Cost::transcendental) &&
                 (weight.loads == 0 || (weight.work >= heavy_work && axes.extents.size() == 1));
}

void shape_reduction(LoopStructure& loop, const Task& task, const Axes& axes, const Weight& weight,
                     bool is_large) {
  constexpr std::int64_t most_kept_tiles = 8;
  constexpr std::size_t most_work_with_kept_tiles = 64;
  const ReductionOrder& order = *task.order;
  loop.skeleton = Skeleton::reduce;
  loop.along_first_axis = order.is_along_first_axis;
  loop.leading_axes = static_cast<std::uint8_t>(axes.leading);
  loop.lanes = static_cast<std::uint8_t>(order.lanes);
  loop.halves = static_cast<std::uint8_t>(order.halves);
  loop.run_length = static_cast<std::uint8_t>(order.run_length);
  loop.is_split = order.splits > 1;
  loop.is_ragged = (order.is_along_first_axis ? order.reduced : order.kept) % order.lanes != 0;
  loop.crosses_rows = axes.leading > 1 && axes.extents[0] % order.lanes != 0;
  loop.unrolls_lanes = !weight.loops && weight.work * order.lanes <= 2 * most_unrolled_work;
  if (!is_large || !weight.is_plain || weight.has_selects) return;
  // Over all pairs, memory is no limit, and the branches of divisions and roots are.
  if (loop.stages == 1 && weight.is_bound_by_arithmetic && weight.widest <= 4) {
    loop.least_blocks = 2;
    loop.tries_quickly = weight.has_quick_forms;
    if (weight.work <= 2 * heavy_work) loop.batch = std::clamp(loop.run_length / 4, 2, 4);
    if (order.team <= warp_threads) loop.fixed_team = static_cast<std::uint8_t>(order.team);
  }
  // A line that fits stays in registers from stage to stage: up to 8,192 singles, with 256 threads of 4
  // lanes.
  const std::int64_t tiles = divide_up(order.work, order.team);
  if (loop.stages > 1 && tiles <= most_kept_tiles && !loop.is_ragged && weight.load_bytes * tiles <= 32 &&
      weight.work <= most_work_with_kept_tiles) {
    loop.kept_tiles = static_cast<std::uint8_t>(tiles);
    loop.fills_kept_tiles = order.work % order.team == 0;
  }
  // A light reduction is bound by the loads that it has in flight. Unless it is given registers, the compiler
  // saves them by adding each load before it makes the next.
  if (weight.work < static_cast<std::size_t>(Cost::transcendental) && weight.load_bytes <= 16) {
    loop.batch = weight.load_bytes <= 4 ? 4 : 2;
    loop.least_blocks = 2;
  }
}

// Stores start on a boundary of the memory's sectors.
void shape_stencil(LoopStructure& loop, const Patch& patch, const Weight& weight) {
  constexpr int sector = 8;
  loop.skeleton = Skeleton::stencil;
  loop.least_blocks = weight.widest <= 4 ? 4 : 2;
  loop.halo = {static_cast<std::uint8_t>(patch.before[0]), static_cast<std::uint8_t>(patch.before[1])};
  loop.inner = {
      static_cast<std::uint8_t>((Patch::width - patch.before[0] - patch.after[0]) / sector * sector),
      static_cast<std::uint8_t>(Patch::height - patch.before[1] - patch.after[1])};
}

}  // namespace

bool is_aligned(const Window& window, const Position& position, const Axes& axes, std::int64_t lanes) {
  std::int64_t bits = position.offset.value | position.inner.stride;
  if (position.offset.drift != no_drift) bits |= window.drift_grain;
  for (std::size_t axis = 1; axis < axes.sources.size(); ++axis) bits |= position.strides[axes.sources[axis]];
  return position.strides[0] == 1 && (bits & (lanes - 1)) == 0;
}

LoopStructure choose_structure(const Window& window, const Task& task, const Axes& axes, const Card& card) {
  LoopStructure loop;
  loop.rank = static_cast<std::uint8_t>(axes.extents.size());
  loop.is_wide = task.space.volume() > max_narrow_count;
  const auto reach = [&](int stage) {
    loop.stages = std::max(loop.stages, static_cast<std::uint8_t>(stage + 1));
  };
  for (const Value& value : task.values) {
    const Op& op = window.ops[value.op];
    if (value.form != Form::result) reach(value.stage);
    loop.is_wide |= (value.form == Form::load || value.form == Form::counter) && op.count > max_narrow_count;
  }
  for (const Store& store : task.stores) {
    if (window.ops[store.op].kind != NodeKind::reduction) reach(task.values[store.value].stage);
    loop.is_wide |= window.ops[store.op].count > max_narrow_count;
  }
  // A loop too small to fill the device gets the kernel that is quickest to compile, and that suits any
  // sizes.
  const bool is_large = card.is_filled_by(task.space.volume());
  if (task.patch) {
    shape_stencil(loop, *task.patch, Weight(window, task));
  } else if (task.order) {
    shape_reduction(loop, task, axes, Weight(window, task), is_large);
  } else if (is_large) {
    shape_map(loop, window, task, axes, Weight(window, task));
  }
  return loop;
}

}  // namespace gpulab::codegen
