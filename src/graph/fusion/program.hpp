// The structure of a fused kernel: everything that its source depends on, and nothing else.
// Sizes, strides, offsets and scalars are arguments, so changing them compiles nothing.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "core/element_type.hpp"
#include "graph/scalar_op.hpp"

namespace gpulab {

class GeneratedKernel;

enum class Opcode : std::uint32_t {
  constant,
  position,  // the element number itself
  load,
  gather,  // the element at operands[0]
  apply,
  fold,      // of operands[0], which the thread computes at each step of a loop of its own
  store,     // of operands[0]
  argument,  // operands[0], for the next call
  table,     // a pointer, for the next call
  call,      // of op's procedure, on the `arity` instructions before it
  result,    // op's, of the call operands[0]
};

// How an access moves along the loop's first axis.
enum class Pace : std::uint8_t { still, unit, strided };

// Operands are numbers of earlier instructions.
struct Instruction {
  const ScalarOp* op = nullptr;
  Opcode opcode = Opcode::constant;
  std::array<std::uint16_t, 4> operands = {};
  std::uint16_t arity = 0;
  ElementType type = ElementType::float64;
  Pace pace = Pace::still;

  bool is_checked() const { return op != nullptr && opcode != Opcode::call && !op->check.condition.empty(); }
  bool operator==(const Instruction&) const = default;
};

// The loop's first axis comes first, then the other reduced axes, then the other kept ones.
struct LoopStructure {
  const Reducer* reducer = nullptr;  // null for a kernel that only stores
  std::uint32_t reduced_value = 0;
  std::uint16_t rank = 1;
  std::uint16_t other_reduced_axes = 0;
  std::uint16_t lanes = 1;  // elements that a thread handles at once, along the first axis
  std::uint16_t batch = 1;  // tiles that a reduction's thread loads before it adds any
  bool repeats = false;     // a map's thread may take several tiles in turn
  bool first_axis_reduced = false;
  bool wide = false;  // needs 64-bit element numbers
  bool checked = false;

  bool operator==(const LoopStructure&) const = default;
};

// Both are hashed as bytes.
static_assert(std::has_unique_object_representations_v<Instruction>);
static_assert(std::has_unique_object_representations_v<LoopStructure>);

struct Program {
  LoopStructure loop;
  std::vector<Instruction> instructions;

  bool operator==(const Program&) const = default;
};

// CUDA C++ that includes no header. Its entry is named `fused`.
std::string generate_source(const Program& program);

// Source is generated only the first time that a process meets a structure.
GeneratedKernel& kernel_for(const Program& program);

}  // namespace gpulab
