// The structure of a generated kernel: everything that its source depends on, and nothing else.
// Sizes, strides, offsets and scalars are parameters, so changing them seldom compiles anything.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "codegen/parameters.hpp"
#include "ir/scalar_op.hpp"

namespace gpulab::codegen {

enum class Opcode : std::uint8_t {
  constant,
  counter,
  load,
  table_read,
  apply,
  fold,
  select,
  neighbour,
  total,
  total_value,
  total_position,
  argument,  // operands[0], for the next call
  table,     // a pointer, for the next call
  call,      // of op's procedure, on the `arity` instructions before it
  output,    // op's result of the call operands[0]
  store,
  store_result,  // of a reduction
};

constexpr std::uint16_t none = 0xffff;

// Operands are numbers of earlier instructions. Instruction 7 is the variable v7, and field 7 is p7.
struct Instruction {
  const ScalarOp* op = nullptr;
  const Reducer* reducer = nullptr;
  std::array<std::uint16_t, 4> operands = {};
  std::uint16_t arity = 0;
  std::uint16_t field = none;       // the first of its own
  std::uint16_t addressing = none;  // of a load, a store or a counter
  std::uint16_t condition = none;   // what a select tests, or where alone the op may run
  std::uint16_t flag = none;        // where its check reports
  std::uint16_t turns = none;       // the field that counts the turns of the fold that it is, or is inside
  std::array<std::int8_t, 2> shift = {};
  Opcode opcode = Opcode::constant;
  ElementType type = ElementType::float64;
  std::uint8_t stage = 0;
  bool is_early = false;         // a load that is made before it is known to be needed
  bool is_aligned = false;       // it moves a whole tile at once
  bool is_clamped = false;       // then its address is followed by an offset, and the array's last element
  bool is_kept = false;          // in registers, for later stages
  std::uint8_t usual_sides = 0;  // of a select, as bits: they are computed before the test
  std::array<std::uint8_t, 2> unused = {};

  bool is_inside_fold() const { return turns != none && opcode != Opcode::fold; }
};

// A term for each axis in the mask, with its fields in order from `field`. An addressing has a stride for
// each, and a condition a first coordinate and a length.
struct Terms {
  std::uint64_t axes = 0;
  std::uint64_t unit_axes = 0;  // these have stride 1, and are not in the mask
  std::uint32_t field = 0;
  std::uint32_t ends_with_turn = 0;  // a last field is the stride of a fold
};

// The file in kernels/ that loops over the generated body.
enum class Skeleton : std::uint8_t { map, reduce, stencil };

// These become constants of the same names; the files in kernels/ give them their meaning.
struct LoopStructure {
  Skeleton skeleton = Skeleton::map;
  bool is_wide = false;  // needs 64-bit element numbers
  std::uint8_t rank = 1;
  std::uint8_t stages = 1;
  std::uint8_t lanes = 1;
  std::uint8_t spread = 1;
  bool is_ragged = false;     // the lanes do not divide the axes that they lie along
  bool crosses_rows = false;  // nor the first of several such axes
  bool moves_packs = false;
  bool unrolls_lanes = true;
  std::uint8_t least_blocks = 0;  // on each multiprocessor, which limits the registers

  bool repeats = false;

  bool along_first_axis = false;
  bool is_split = false;
  bool fills_kept_tiles = false;
  bool tries_quickly = false;
  std::uint8_t leading_axes = 1;
  std::uint8_t halves = 1;
  std::uint8_t run_length = 1;
  std::uint8_t batch = 1;
  std::uint8_t kept_tiles = 0;
  std::uint8_t fixed_team = 0;  // its size, where that and unit strides make a batch's addresses constants

  std::array<std::uint8_t, 2> halo = {};
  std::array<std::uint8_t, 2> inner = {};
};

struct Program {
  LoopStructure loop;
  std::vector<Field> fields;
  std::vector<Terms> addressings;
  std::vector<Terms> conditions;
  std::vector<Instruction> instructions;

  // Equal for equal programs.
  std::string key() const;
};

// CUDA C++ that includes no header. Its entry is named `fused`.
std::string generate_source(const Program& program);

}  // namespace gpulab::codegen
