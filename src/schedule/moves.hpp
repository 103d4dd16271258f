// An access as a list of the axes along which it moves. For the arithmetic behind Space.
#pragma once

#include "schedule/space.hpp"

namespace gpulab::schedule {

struct Move {
  std::size_t axis;  // the loop's rank stands for a fold's own axis
  std::int64_t extent;
  std::int64_t stride;
};
using Moves = SmallVector<Move, 6>;

// The longest strides come first.
Moves moves_of(const Space& space, Access access);

// The least and the greatest distance that some moves cover.
struct Displacement {
  std::int64_t least = 0;
  std::int64_t most = 0;

  void add(std::int64_t stride, std::int64_t extent) { (stride < 0 ? least : most) += stride * (extent - 1); }
};
Displacement displacement_of(std::span<const Move> moves, std::int64_t unit = 1);

// The position that starts at `first`, in the first corner of `box`, and makes `moves`.
Position position_from(Offset first, const Box& box, const Moves& moves, std::int64_t inner_extent);

}  // namespace gpulab::schedule
