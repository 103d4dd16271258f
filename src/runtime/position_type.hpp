// Zero-based positions are computed as int64, and stored in half the memory where they fit.
#pragma once

#include <limits>

#include "runtime/array.hpp"
#include "runtime/node.hpp"

namespace gpulab {

// For positions in an array of `count` elements. The type's largest value is never one of them.
constexpr ElementType position_type(std::int64_t count) {
  return count < std::numeric_limits<std::uint32_t>::max() ? ElementType::uint32 : ElementType::int64;
}

// For a list that may be far longer than the `count` positions that it names.
constexpr ElementType narrowest_position_type(std::int64_t count) {
  return count <= 1 << 8 ? ElementType::uint8 : count <= 1 << 16 ? ElementType::uint16 : position_type(count);
}

// `positions` in an integer type that holds them. -1 becomes an unsigned type's largest value.
inline Array narrow_positions(const Array& positions, ElementType type) {
  static constexpr ScalarOp same{"narrowed", "a"};
  const Node& node = positions.node();
  const bool was_widened = node.kind == NodeKind::elementwise && node.op->only_converts &&
                           node.input(0).type == type && node.input(0).count == node.count;
  if (was_widened) return {node.input(0), positions.shape()};
  return positions.type() == type ? positions : apply(same, type, positions.shape(), {&positions});
}

}  // namespace gpulab
