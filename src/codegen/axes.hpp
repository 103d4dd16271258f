// The axes of a kernel's loop: a task's, put in the order that its skeleton wants, and merged where every
// access allows.
#pragma once

#include "schedule/schedule.hpp"

namespace gpulab::codegen {

struct Axes {
  explicit Axes(const schedule::Task& task);

  SmallVector<std::size_t> sources;  // the task's axis at which each starts
  Extents extents;
  std::size_t leading = 1;     // those along which a tile's lanes lie
  bool is_transposed = false;  // some load is contiguous along the second axis instead of the first
};

}  // namespace gpulab::codegen
