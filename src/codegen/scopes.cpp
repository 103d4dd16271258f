#include "codegen/scopes.hpp"

#include <utility>

namespace gpulab::codegen {

Scopes::Scopes(const Program& program, int stage)
    : instructions_(program.instructions), stage_(stage), of_(instructions_.size(), unneeded) {
  for (std::size_t number = of_.size(); number-- > 0;) {
    const Instruction& user = instructions_[number];
    const bool has_effect =
        user.opcode == Opcode::store || user.opcode == Opcode::total || user.is_kept || user.flag != none;
    if (has_effect && user.stage == stage) of_[number] = top;
    if (of_[number] == unneeded) continue;
    if (is_given(number) || user.turns != none || user.is_early) of_[number] = top;
    if (is_given(number) || user.opcode == Opcode::neighbour) continue;
    for (int operand = 0; operand < user.arity; ++operand) {
      const std::size_t used = user.opcode == Opcode::call ? number - 1 - operand : user.operands[operand];
      const bool is_rare = user.opcode == Opcode::select && (user.usual_sides >> operand & 1) == 0;
      of_[used] = common(of_[used], is_rare ? 2 * static_cast<int>(number) + operand : of_[number]);
    }
  }
}

bool Scopes::is_given(std::size_t number) const {
  const Instruction& instruction = instructions_[number];
  return (instruction.is_kept && instruction.stage < stage_) || instruction.opcode == Opcode::total_value ||
         instruction.opcode == Opcode::total_position;
}

// An inner select has the lower number.
int Scopes::common(int one, int other) const {
  while (one != unneeded && one != other) {
    int& inner = one < other ? one : other;
    inner = of_[inner / 2];
  }
  return other;
}

std::vector<int> shared_offsets(const Program& program, int stage) {
  const std::vector<Instruction>& all = program.instructions;
  const Scopes scopes(program, stage);
  std::vector<int> offsets(all.size(), -1);
  int bytes = 0;
  for (std::size_t number = 0; number < all.size(); ++number) {
    if (all[number].opcode != Opcode::neighbour || scopes[number] == Scopes::unneeded ||
        scopes.is_given(number))
      continue;
    if (int& offset = offsets[all[number].operands[0]]; offset < 0)
      offset = std::exchange(bytes, bytes + static_cast<int>(size_of(all[number].type)));
  }
  return offsets;
}

}  // namespace gpulab::codegen
