// Finds which instructions one stage of a kernel needs, and where in its source each belongs.
#pragma once

#include <vector>

#include "codegen/program.hpp"

namespace gpulab::codegen {

// Each instruction that a stage needs is written once, in the innermost scope that holds all its uses. A
// scope is one side of a select, numbered 2 * select + side, or else the top.
class Scopes {
 public:
  static constexpr int unneeded = -1;
  static constexpr int top = 1 << 20;

  Scopes(const Program& program, int stage);

  int operator[](std::size_t number) const { return of_[number]; }

  // By an earlier stage.
  bool is_given(std::size_t number) const;

 private:
  int common(int one, int other) const;

  const std::vector<Instruction>& instructions_;
  int stage_;
  std::vector<int> of_;
};

// By instruction, for a stencil's values that the stage reads from shared memory: the bytes for each point of
// those that are published before it. It is -1 for the others.
std::vector<int> shared_offsets(const Program& program, int stage);

}  // namespace gpulab::codegen
