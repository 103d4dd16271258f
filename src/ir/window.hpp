// A window is a stretch of recorded work as plain data: all that the scheduler may know of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "core/element_type.hpp"
#include "ir/layout.hpp"
#include "ir/node_kind.hpp"
#include "ir/scalar_op.hpp"

namespace gpulab {

// What the program outside the window wants of a value.
enum class Demand : std::uint8_t {
  none,
  later,    // it can still be read afterwards
  checked,  // as `later`, and every element must be computed here, though not necessarily stored
  soon,     // as `later`, and it is to be stored unless keeping its recipe is plainly better
  now,
};

// How often earlier windows computed a value and did not store it. After `many_uses` even an expansion is
// stored.
enum class Uses : std::uint8_t { none, few, many };
constexpr int many_uses = 8;

struct Op {
  const ScalarOp* function = nullptr;
  const Reducer* reducer = nullptr;
  std::int64_t count = 0;
  std::uint32_t first_input = 0;
  std::uint32_t first_axis = 0;
  std::uint16_t input_count = 0;
  std::uint8_t axis_count = 0;
  NodeKind kind = NodeKind::stored;
  ElementType type = ElementType::float64;
  Demand demand = Demand::none;
  Uses uses = Uses::none;
  Variant variant = Variant::plain;

  std::size_t bytes() const { return static_cast<std::size_t>(count) * size_of(type); }
  bool is_checked() const { return kind == NodeKind::elementwise && function->is_checked(); }
  bool is_call() const { return kind == NodeKind::elementwise && function->procedure != nullptr; }
};

// Windows are hashed and compared as bytes.
static_assert(std::has_unique_object_representations_v<Op>);

// An offset that differs from one run of a window to the next has a drift: it is `value` plus a distance that
// only the run knows. Offsets with the same drift move together.
constexpr int no_drift = -1;

struct Offset {
  std::int64_t value = 0;
  int drift = no_drift;

  bool operator==(const Offset&) const = default;
};

// A Layout whose axes lie in a window.
struct Region {
  Offset offset;
  std::span<const Axis> axes;
};

// Each op follows its inputs, and pending ones are in the order of the program.
struct Window {
  // The structure.
  std::vector<Op> ops;
  std::vector<int> inputs;
  std::vector<Axis> axes;
  int awaited = -1;              // a scalar that is written into the host's memory
  bool is_memory_short = false;  // memory is short

  std::vector<Offset> offsets;   // by op
  std::int64_t drift_grain = 1;  // every distance is a multiple of it

  int size() const { return static_cast<int>(ops.size()); }
  std::span<const int> inputs_of(int op) const {
    return std::span(inputs).subspan(ops[op].first_input, ops[op].input_count);
  }
  int input(int op, int which) const { return inputs[ops[op].first_input + which]; }

  // The inputs that advance with the op, and those that it reads wherever it likes.
  std::span<const int> operands_of(int op) const;
  std::span<const int> tables_of(int op) const { return inputs_of(op).subspan(operands_of(op).size()); }

  // A fold's axes end with the one that it folds, which is no part of its region.
  Region region_of(int op) const;
  Axis folded_axis(int op) const { return axes[ops[op].first_axis + ops[op].axis_count - 1]; }

  // Returns the new op's number.
  int append(Op op, std::span<const int> operands, const Layout& layout = Layout());
  void fold_last_along(Axis axis);
  void clear();

  std::size_t structure_hash() const;
  bool has_structure_of(const Window& other) const;
};

}  // namespace gpulab
