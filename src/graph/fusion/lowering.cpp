#include "graph/fusion/lowering.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "device/generated_kernel.hpp"
#include "graph/fusion/arguments.hpp"
#include "graph/fusion/geometry.hpp"
#include "graph/fusion/program.hpp"
#include "graph/procedure.hpp"
#include "trace/counters.hpp"

namespace gpulab {
namespace {

// Leaves room in 32 bits for the padding of partial tiles and blocks.
constexpr std::int64_t max_narrow_count = std::int64_t{1} << 30;

constexpr std::size_t access_width = 16;
constexpr std::size_t max_reducer_bytes = 32;  // as in kernels/reduce.cuh

// What an instruction's arguments come from.
struct Binding {
  const void* memory = nullptr;  // or a constant's bytes
  const Position* position = nullptr;
  std::int64_t fold_extent = 0;
};

// A kernel starts at the end where the last one stopped, whose data the cache still holds.
bool turn_round() {
  static std::int64_t last_backwards = -1;
  const bool backwards = last_backwards != counters().launches;
  if (backwards) last_backwards = counters().launches + 1;
  return backwards;
}

class Lowering {
 public:
  Lowering(const Plan& plan, std::span<const Store> stores, const ReductionOutput& reduction)
      : plan_(plan), reduction_(reduction), numbers_(plan.values.size()) {
    program_.instructions.reserve(plan.values.size() + stores.size());
    bindings_.reserve(plan.values.size() + stores.size());
    for (std::size_t value = 0; value < plan.values.size(); ++value) add_value(value);
    for (const Store& store : stores) {
      add({nullptr, Opcode::store, {numbers_[store.value]}, 1, plan.values[store.value].node->type},
          {store.memory, &store.position});
      program_.loop.wide |= is_far(store.position);
    }
    program_.loop.reducer = reduction.reducer;
    if (reduction.reducer != nullptr) program_.loop.reduced_value = numbers_.back();
    program_.loop.checked = checks_ > 0;
    arrange_axes();
    choose_lanes();
  }

  std::size_t launch() {
    const LoopStructure& structure = program_.loop;
    GeneratedKernel& kernel = kernel_for(program_);
    const AccessPattern pattern{is_aligned(), transposed_,
                                std::ranges::any_of(bindings_, &Binding::fold_extent)};
    const Geometry geometry = choose_geometry(structure, {extents_.data(), extents_.size()}, pattern);
    if (geometry.block_columns * geometry.splits > max_narrow_count || plan_.loop.count() > max_narrow_count
                                                                                                << 10) {
      fail("memory:tooLarge", "an expression over {} elements is too large to evaluate", plan_.loop.count());
    }
    Arguments arguments(structure.wide);
    const Buffer scratch = add_reduction(arguments, geometry);
    const std::size_t first_word = checks_ > 0 ? reserve_signal_words(checks_) : 0;
    if (checks_ > 0) arguments.add_pointer(device().signal_words().on_device + first_word);
    for (const std::int64_t extent : extents_) arguments.add_index(extent);
    for (const std::int64_t number :
         {geometry.tiles, geometry.spread_bits, std::int64_t{pattern.aligned}, geometry.slots, geometry.work,
          geometry.block_columns, geometry.splits, std::int64_t{turn_round()}}) {
      arguments.add_index(number);
    }
    for (std::size_t number = 0; number < bindings_.size(); ++number) bind(arguments, number);
    void* const address = arguments.data();
    kernel.launch(geometry.launch, {&address, 1}, std::array{arguments.padded_size()});
    return first_word;
  }

 private:
  void add(const Instruction& instruction, Binding binding) {
    program_.instructions.push_back(instruction);
    bindings_.push_back(binding);
  }

  std::uint16_t next_number() const { return static_cast<std::uint16_t>(bindings_.size()); }

  std::uint16_t call_for(std::size_t value) {
    const PlannedValue& planned = plan_.values[value];
    const Node& node = *planned.node;
    for (std::size_t earlier = 0; node.op->procedure->results.size() > 1 && earlier < value; ++earlier) {
      const PlannedValue& other = plan_.values[earlier];
      if (other.position == planned.position && share_a_call(node, *other.node))
        return program_.instructions[numbers_[earlier]].operands[0];
    }
    for (const int operand : planned.operands) add({nullptr, Opcode::argument, {numbers_[operand]}, 1}, {});
    for (std::size_t input = planned.operands.size(); input < node.inputs.size(); ++input)
      add({nullptr, Opcode::table, {}, 0, node.input(input).type}, {node.input(input).buffer.data()});
    add({node.op, Opcode::call, {}, static_cast<std::uint16_t>(node.inputs.size())}, {});
    return next_number() - 1;
  }

  void add_result(std::size_t value) {
    const Node& node = *plan_.values[value].node;
    const Instruction result{node.op, Opcode::result, {call_for(value)}, 1, node.type};
    numbers_[value] = next_number();
    checks_ += result.is_checked() ? 1 : 0;
    add(result, {});
  }

  void add_value(std::size_t value) {
    const PlannedValue& planned = plan_.values[value];
    const Node& node = *planned.node;
    if (node.kind != NodeKind::constant) program_.loop.wide |= node.count > max_narrow_count;
    if (node.kind == NodeKind::view) {
      numbers_[value] = numbers_[planned.operands[0]];
      return;
    }
    if (node.kind == NodeKind::elementwise && node.op->procedure != nullptr) return add_result(value);
    numbers_[value] = next_number();
    Instruction instruction{
        node.op, Opcode::apply, {}, static_cast<std::uint16_t>(planned.operands.size()), node.type};
    for (std::size_t operand = 0; operand < planned.operands.size(); ++operand) {
      instruction.operands[operand] = numbers_[planned.operands[operand]];
    }
    const auto add_as = [&](Opcode opcode, Binding binding) {
      if (opcode != Opcode::gather && opcode != Opcode::fold) instruction.op = nullptr;
      instruction.opcode = opcode;
      add(instruction, binding);
    };
    const Position* position = &plan_.positions[planned.position];
    switch (node.kind) {
      case NodeKind::stored: return add_as(Opcode::load, {node.buffer.data(), position});
      case NodeKind::constant: return add_as(Opcode::constant, {node.value.data()});
      case NodeKind::fold: return add_as(Opcode::fold, {nullptr, nullptr, node.folded.extent});
      case NodeKind::sequence: return add_as(Opcode::position, {nullptr, position});
      case NodeKind::gather: return add_as(Opcode::gather, {node.inputs.back().input->buffer.data()});
      default: checks_ += instruction.is_checked() ? 1 : 0; add(instruction, {});
    }
  }

  // The offset moves the pointer, so only the distance that the loop covers must fit.
  bool is_far(const Position& position) const {
    std::int64_t distance = 0;
    for (std::size_t axis = 0; axis < position.strides.size(); ++axis) {
      distance += std::abs(position.strides[axis]) * plan_.loop.axes[axis].extent;
    }
    return distance > max_narrow_count;
  }

  // Puts the axes in the order that LoopStructure gives, and merges those that every access allows.
  void arrange_axes() {
    const auto& axes = plan_.loop.axes;
    SmallVector<std::size_t> order = {0};
    for (const bool reduced : {true, false}) {
      for (std::size_t axis = 1; axis < axes.size(); ++axis) {
        if (axes[axis].reduced == reduced) order.push_back(axis);
      }
    }
    for (const std::size_t axis : order) {
      const auto continues = [&](const Binding& binding) {
        return binding.position == nullptr ||
               binding.position->strides[axis] == binding.position->strides[axes_.back()] * extents_.back();
      };
      if (!axes_.empty() && axes[axis].reduced == axes[axes_.back()].reduced &&
          std::ranges::all_of(bindings_, continues)) {
        extents_.back() *= axes[axis].extent;
        continue;
      }
      if (!axes_.empty() && axes[axis].reduced) ++program_.loop.other_reduced_axes;
      axes_.push_back(axis);
      extents_.push_back(axes[axis].extent);
    }
    program_.loop.rank = static_cast<std::uint16_t>(axes_.size());
    program_.loop.first_axis_reduced = axes[0].reduced;
    program_.loop.wide |= plan_.loop.count() > max_narrow_count;
    for (std::size_t number = 0; number < bindings_.size(); ++number) {
      if (const Position* position = bindings_[number].position)
        set_pace(program_.instructions[number], *position);
    }
  }

  void set_pace(Instruction& instruction, const Position& position) {
    const std::int64_t stride = position.strides[0];
    instruction.pace = stride == 0 ? Pace::still : stride == 1 ? Pace::unit : Pace::strided;
    if (instruction.opcode != Opcode::load || std::abs(stride) <= 1 || reduction_.reducer != nullptr ||
        transposed_)
      return;
    // A map's other axes can come in any order, so the one that this load is contiguous on goes second.
    for (std::size_t axis = 1; axis < axes_.size() && !transposed_; ++axis) {
      transposed_ = std::abs(position.strides[axes_[axis]]) == 1;
      if (!transposed_) continue;
      std::swap(axes_[1], axes_[axis]);
      std::swap(extents_[1], extents_[axis]);
    }
  }

  // As many as make the widest access 16 bytes, while registers and compile time allow.
  void choose_lanes() {
    std::size_t widest = reduction_.reducer != nullptr ? 2 : 1;
    std::size_t load_bytes = 0;
    std::size_t work = 0;
    for (const Instruction& instruction : program_.instructions) {
      const bool loads = instruction.opcode == Opcode::load;
      if (loads || instruction.opcode == Opcode::store) widest = std::max(widest, size_of(instruction.type));
      if (loads) load_bytes += std::max<std::size_t>(size_of(instruction.type), 4);
      if (instruction.op == nullptr || instruction.opcode == Opcode::result) continue;
      // A warp waits for its slowest element, so one that loops keeps to neighbours and to one lane.
      if (instruction.op->cost == Cost::loop) widest = access_width;
      work += static_cast<std::size_t>(instruction.op->cost);
    }
    constexpr std::size_t register_bytes = 256;
    constexpr std::size_t unrolled_work = 512;
    const std::size_t lanes =
        std::min({access_width / widest, register_bytes / std::max<std::size_t>(load_bytes, 1),
                  unrolled_work / std::max<std::size_t>(work, 1)});
    program_.loop.lanes = static_cast<std::uint16_t>(std::bit_floor(std::max<std::size_t>(lanes, 1)));
    choose_depth(work);
  }

  // A light reduction is bound by the loads that it has in flight, and a heavy map by its instructions, of
  // which starting a thread is a fair part.
  void choose_depth(std::size_t work) {
    const auto count = [&](Opcode opcode) {
      return std::ranges::count(program_.instructions, opcode, &Instruction::opcode);
    };
    if (count(Opcode::fold) + count(Opcode::call) + count(Opcode::gather) > 0) return;
    constexpr std::size_t heavy_work = 32;
    const bool is_light = work < static_cast<std::size_t>(Cost::transcendental);
    if (reduction_.reducer == nullptr) {
      program_.loop.repeats = !is_light && (count(Opcode::load) == 0 || work >= heavy_work);
    } else if (is_light && count(Opcode::store) == 0 && count(Opcode::load) == 1 &&
               program_.loop.lanes <= 4) {
      const bool is_cheap_to_unroll = !is_complex(program_.instructions[program_.loop.reduced_value].type);
      program_.loop.batch = is_cheap_to_unroll && !program_.loop.first_axis_reduced ? 4 : 2;
    }
  }

  bool is_aligned() const {
    const std::int64_t lanes = program_.loop.lanes;
    for (std::size_t number = 0; number < bindings_.size(); ++number) {
      const Instruction& instruction = program_.instructions[number];
      if (instruction.pace != Pace::unit || instruction.opcode == Opcode::position) continue;
      const Position& position = *bindings_[number].position;
      std::int64_t bits = position.offset | position.inner.stride;
      for (std::size_t axis = 1; axis < axes_.size(); ++axis) bits |= position.strides[axes_[axis]];
      if ((bits & (lanes - 1)) != 0) return false;
    }
    return true;
  }

  // Returns where blocks that share a slot leave their partial results.
  Buffer add_reduction(Arguments& arguments, const Geometry& geometry) const {
    if (reduction_.reducer == nullptr) return {};
    const std::int64_t results =
        geometry.slots * (program_.loop.first_axis_reduced ? 1 : program_.loop.lanes);
    Buffer partials(geometry.splits > 1 ? results * geometry.splits * max_reducer_bytes : 0);
    arguments.add_pointer(reduction_.values);
    arguments.add_pointer(reduction_.indices);
    arguments.add_pointer(partials.data());
    return partials;
  }

  // Mirrors the fields that source.cpp declares.
  void bind(Arguments& arguments, std::size_t number) const {
    const Instruction& instruction = program_.instructions[number];
    const auto [memory, position, fold_extent] = bindings_[number];
    if (instruction.opcode == Opcode::fold) arguments.add_index(fold_extent);
    if (instruction.opcode == Opcode::constant) arguments.add(memory, size_of(instruction.type));
    if (instruction.opcode == Opcode::gather || instruction.opcode == Opcode::table)
      arguments.add_pointer(memory);
    if (position == nullptr) return;
    if (instruction.opcode == Opcode::position) {
      arguments.add_index(position->offset);
    } else {
      arguments.add_pointer(static_cast<const std::byte*>(memory) +
                            position->offset * size_of(instruction.type));
    }
    for (const std::size_t axis : axes_) arguments.add_index(position->strides[axis]);
    if (position->is_inside_fold()) arguments.add_index(position->inner.stride);
  }

  const Plan& plan_;
  const ReductionOutput& reduction_;
  Program program_;
  std::vector<Binding> bindings_;       // by instruction
  std::vector<std::uint16_t> numbers_;  // each value's instruction
  SmallVector<std::size_t> axes_;       // the plan's axis at which each of the kernel's starts
  Extents extents_;
  std::size_t checks_ = 0;
  bool transposed_ = false;
};

}  // namespace

std::size_t launch_plan(const Plan& plan, std::span<const Store> stores, const ReductionOutput& reduction) {
  return Lowering(plan, stores, reduction).launch();
}

}  // namespace gpulab
