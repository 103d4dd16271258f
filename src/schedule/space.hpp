// The nest of loops that one kernel runs, and where each value is read as those loops advance.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ir/window.hpp"

namespace gpulab::schedule {

struct LoopAxis {
  std::int64_t extent = 1;
  bool is_reduced = false;
};

// A value's element number at loop coordinates i is offset + sum(i[k] * strides[k]).
struct Position {
  Offset offset;
  Extents strides;
  Axis inner = {};  // within a fold, the thread's own loop

  bool is_inside_fold() const { return inner.extent > 1; }
  bool operator==(const Position&) const = default;
};

// From `low` up to, and without, `high`.
struct Interval {
  std::int64_t low = 0;
  std::int64_t high = 0;

  std::int64_t length() const { return high - low; }
  bool operator==(const Interval&) const = default;
};

// A part of the loop: an interval on each axis.
using Box = SmallVector<Interval>;

// A position that holds within a box. Both are numbers in a Space, where box 0 is the whole loop.
struct Access {
  int position = 0;
  int box = 0;

  bool operator==(const Access&) const = default;
};

enum class Coverage : std::uint8_t { partial, once, repeated };

// How an access meets a region of the array that it reads.
struct Overlap {
  std::optional<Access> inside;   // the region's own element numbers, where it is met
  std::optional<Access> outside;  // the access itself, in a box round the rest

  bool is_mixed() const { return inside && outside; }
};

// Positions and boxes keep their numbers and their meaning when an axis is split.
class Space {
 public:
  // Each extent is over 1, unless it is the only one.
  explicit Space(const Extents& extents = {1});

  int add(const Position& position);
  int add(const Box& box);

  std::int64_t volume(int box = 0) const;
  std::int64_t reads(Access access) const {
    return volume(access.box) * positions[access.position].inner.extent;
  }
  bool contains(int outer, int inner) const;
  int hull(int one, int other);

  // The element that is read at the box's first corner, and a range round all that are read.
  std::int64_t first_element(Access access) const;
  Interval reach(Access access) const;

  // How the access meets an array of `count` elements. When in doubt, partial.
  Coverage coverage(Access access, std::int64_t count) const;

  // Whether `position` names the same element as the access, all over its box.
  bool agrees(Access access, int position) const;

  // The position in a view's input, given the access to the view. Empty if no Position can say that.
  std::optional<int> through(const Region& view, Access access);

  // Empty unless the region is met in a box, or nowhere.
  std::optional<Overlap> overlap_with(const Region& region, Access access);

  // Makes two axes of one, the faster with `extent`. False if some box would no longer be one.
  bool split(std::size_t axis, std::int64_t extent);

  SmallVector<LoopAxis> axes;
  std::vector<Position> positions;
  std::vector<Box> boxes;
};

}  // namespace gpulab::schedule
