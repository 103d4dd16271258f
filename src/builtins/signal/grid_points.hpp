// Reads the points of a grid's axis. Those on the host are checked at once, and those on the device there.
#pragma once

#include <optional>

#include "array/signal/interpolant.hpp"
#include "builtins/table.hpp"

namespace gpulab {

class GridPoints {
 public:
  // The first `count` elements of `value` that are `stride` apart.
  GridPoints(const Value& value, std::int64_t count, std::int64_t stride);

  // True only where the host can see that.
  bool is_known_monotonic() const;
  bool is_known_uneven() const;

  // In `precision`, or none if they are 1, 2, 3, ... They must rise or fall strictly.
  std::optional<Array> checked(const Call& call, Method method, ElementType precision) const;

  // As `checked`, but they may come in any order, and the rows of `values` are rearranged to match.
  // Equal points stand for a jump, for the methods that allow one.
  Array sorted_with(Array& values, const Call& call, Method method, ElementType precision) const;

 private:
  Array on_device(ElementType precision) const;

  std::optional<Array> unknown_;
  std::vector<double> known_;
  double rounding_;  // of the class that they came in
};

}  // namespace gpulab
