// Makes the index arithmetic of a program: addressings, tests of boxes, and the counts of folds' turns.
#pragma once

#include <utility>

#include "codegen/axes.hpp"
#include "codegen/program.hpp"

namespace gpulab::codegen {

// Each call returns the number of what it has added, or of an equal one from before.
class TermList {
 public:
  TermList(const schedule::Space& space, const Axes& axes, Program& program, ParameterLayout& parameters)
      : space_(space), axes_(axes), program_(program), parameters_(parameters) {}

  // Accesses with the same strides share the arithmetic.
  std::uint16_t addressing_for(const schedule::Position& position);

  // A test for `box` that need be right only within `known`.
  std::uint16_t condition_for(int box, int known);

  // Folds of one length share a loop.
  std::uint16_t turns_for(std::int64_t extent);

 private:
  std::uint16_t next_field() const { return static_cast<std::uint16_t>(parameters_.fields.size()); }

  const schedule::Space& space_;
  const Axes& axes_;
  Program& program_;
  ParameterLayout& parameters_;
  SmallVector<const schedule::Position*> addressed_;
  SmallVector<std::pair<int, int>> tested_;
  SmallVector<std::pair<std::int64_t, std::uint16_t>> folds_;
};

}  // namespace gpulab::codegen
