#include "codegen/lowering.hpp"

#include <algorithm>

#include "codegen/structure.hpp"
#include "codegen/terms.hpp"
#include "ir/procedure.hpp"
#include "schedule/values.hpp"

namespace gpulab::codegen {
namespace {

using namespace schedule;

// What is needed in this share of the loop is done everywhere, since a branch would keep it from overlapping
// other work.
constexpr double early_share = 0.7;

// Less than this stays in the cache whichever way a kernel goes.
constexpr std::int64_t least_alternating_count = std::int64_t{1} << 20;

double share_inside(const Space& space, const Value& select) {
  return static_cast<double>(space.volume(select.box)) / static_cast<double>(space.volume(select.access.box));
}

// By value, the share of the loop's points at which it is needed.
std::vector<double> shares_of_loop(const Task& task) {
  std::vector<double> shares(task.values.size(), 0);
  for (const Store& store : task.stores) shares[store.value] = 1;
  for (std::size_t number = shares.size(); number-- > 0;) {
    const Value& value = task.values[number];
    if (value.is_kept) shares[number] = 1;
    const double inside = share_inside(task.space, value);
    for (std::size_t side = 0; side < value.operands.size(); ++side) {
      const double part = value.form != Form::select ? 1 : side == 0 ? inside : 1 - inside;
      shares[value.operands[side]] = std::max(shares[value.operands[side]], shares[number] * part);
    }
  }
  return shares;
}

class Lowering {
 public:
  Lowering(const Window& window, const Task& task, const Card& card)
      : window_(window), task_(task), space_(task.space), axes_(task), numbers_(task.values.size()) {
    loop_ = choose_structure(window, task, axes_, card);
    parameters_ = ParameterLayout(loop_.is_wide);
    parameters_.add_indices({axes_.extents.data(), axes_.extents.size()}, "extents");
    parameters_.add_direction(space_.volume() >= least_alternating_count);
    const auto totals = std::ranges::count(task.values, Form::total, &Value::form);
    result.geometry = task.patch   ? stencil_geometry(axes_, loop_, parameters_)
                      : task.order ? reduction_geometry(*task.order, totals, parameters_)
                                   : map_geometry(axes_, loop_, card, parameters_);
    if (!task.checks.empty()) parameters_.add_flags();

    instructions_.reserve(task.values.size() + task.stores.size());
    const std::vector<double> shares =
        card.is_filled_by(space_.volume()) ? shares_of_loop(task) : std::vector<double>();
    for (std::size_t value = 0; value < task.values.size(); ++value) {
      add_value(value);
      Instruction& added = instructions_.back();
      added.is_early = added.opcode == Opcode::load && !shares.empty() && shares[value] >= early_share;
      added.is_aligned &= added.is_early;
      if (added.opcode != Opcode::select || shares.empty()) continue;
      const double inside = share_inside(space_, task.values[value]);
      added.usual_sides = inside >= early_share ? 1 : 1 - inside >= early_share ? 2 : 0;
    }
    for (const Store& store : task.stores) add_store(store);
    if (loop_.kept_tiles > 0) keep_across_stages();
    loop_.moves_packs = std::ranges::any_of(instructions_, &Instruction::is_aligned);
    result.program.fields = std::move(parameters_.fields);
  }

  Lowered result;

 private:
  std::uint16_t add(const Instruction& instruction) {
    instructions_.push_back(instruction);
    return static_cast<std::uint16_t>(instructions_.size() - 1);
  }

  bool moves_whole(const Position& position) const {
    const bool has_whole_tiles =
        !loop_.crosses_rows && !(loop_.is_ragged && task_.order && !loop_.along_first_axis);
    return loop_.lanes > 1 && loop_.spread == 1 && has_whole_tiles &&
           is_aligned(window_, position, axes_, loop_.lanes);
  }

  void describe_load(Instruction& load, const Value& value) {
    const Position& position = space_.positions[value.access.position];
    const std::int64_t count = window_.ops[value.op].count;
    const Interval reach = space_.reach({value.access.position});
    load.addressing = terms_.addressing_for(position);
    load.is_clamped =
        value.is_partial && (position.offset.drift != no_drift || reach.low < 0 || reach.high > count);
    load.is_aligned = moves_whole(position) && (!load.is_clamped || count % loop_.lanes == 0);
    load.field = parameters_.add_address(value.op, load.type, load.is_clamped ? Offset{} : position.offset);
    if (!load.is_clamped) return;
    parameters_.add_offset(position.offset);
    parameters_.add_index(count - 1);
  }

  // The results of one call share it.
  std::uint16_t call_for(std::size_t number, const Instruction& output) {
    const Value& value = task_.values[number];
    for (std::size_t earlier = 0; output.op->procedure->results.size() > 1 && earlier < number; ++earlier) {
      const Value& other = task_.values[earlier];
      const Instruction& made = instructions_[numbers_[earlier]];
      if (made.opcode == Opcode::output && made.op->procedure == output.op->procedure &&
          made.turns == output.turns && other.operands == value.operands &&
          other.access.box == value.access.box &&
          std::ranges::equal(window_.tables_of(other.op), window_.tables_of(value.op)))
        return made.operands[0];
    }
    Instruction part{.arity = 1, .turns = output.turns, .opcode = Opcode::argument, .stage = output.stage};
    for (const int operand : value.operands) {
      part.operands = {numbers_[operand]};
      add(part);
    }
    for (const int table : window_.tables_of(value.op))
      add({.field = parameters_.add_address(table, window_.ops[table].type), .opcode = Opcode::table});
    return add({.op = output.op,
                .arity = window_.ops[value.op].input_count,
                .condition = output.condition,
                .turns = output.turns,
                .opcode = Opcode::call,
                .stage = output.stage});
  }

  void describe_application(Instruction& instruction, std::size_t number) {
    const Value& value = task_.values[number];
    const Op& op = window_.ops[value.op];
    instruction.op = op.function;
    if (needs_guard(op)) instruction.condition = terms_.condition_for(value.access.box, 0);
    if (op.is_checked())
      instruction.flag =
          static_cast<std::uint16_t>(std::ranges::find(task_.checks, value.op) - task_.checks.begin());
    if (value.form == Form::table_read) {
      const int table = window_.tables_of(value.op)[0];
      instruction.opcode = Opcode::table_read;
      instruction.field = parameters_.add_address(table, window_.ops[table].type, window_.offsets[value.op]);
    } else if (op.is_call()) {
      instruction.operands = {call_for(number, instruction)};
      instruction.arity = 1;
      instruction.opcode = Opcode::output;
    }
  }

  void add_value(std::size_t number) {
    const Value& value = task_.values[number];
    const Op& op = window_.ops[value.op];
    const Position& position = space_.positions[value.access.position];
    Instruction instruction{.arity = static_cast<std::uint16_t>(value.operands.size()),
                            .turns = terms_.turns_for(position.inner.extent),
                            .opcode = Opcode::apply,
                            .type = op.type,
                            .stage = static_cast<std::uint8_t>(value.stage),
                            .is_kept = value.is_kept};
    for (std::size_t operand = 0; operand < std::min(value.operands.size(), instruction.operands.size());
         ++operand)
      instruction.operands[operand] = numbers_[value.operands[operand]];
    switch (value.form) {
      case Form::constant:
        instruction.opcode = Opcode::constant;
        instruction.field = parameters_.add_constant(value.op, op.type);
        break;
      case Form::counter:
        instruction.opcode = Opcode::counter;
        instruction.addressing = terms_.addressing_for(position);
        instruction.field = parameters_.add_offset(position.offset);
        break;
      case Form::load:
        instruction.opcode = Opcode::load;
        describe_load(instruction, value);
        break;
      case Form::fold:
        instruction.opcode = Opcode::fold;
        instruction.op = op.function;
        instruction.turns = terms_.turns_for(window_.folded_axis(value.op).extent);
        break;
      case Form::select:
        instruction.opcode = Opcode::select;
        instruction.condition = terms_.condition_for(value.box, value.access.box);
        break;
      case Form::neighbour:
        instruction.opcode = Opcode::neighbour;
        instruction.shift = {static_cast<std::int8_t>(value.shift[0]),
                             static_cast<std::int8_t>(value.shift[1])};
        break;
      case Form::total:
        instruction.opcode = Opcode::total;
        instruction.reducer = op.reducer;
        instruction.type = instructions_[instruction.operands[0]].type;
        break;
      case Form::result:
        instruction.opcode = op.variant == Variant::positions ? Opcode::total_position : Opcode::total_value;
        break;
      default: describe_application(instruction, number);
    }
    numbers_[number] = add(instruction);
  }

  void add_store(const Store& store) {
    const Op& op = window_.ops[store.op];
    const Position& position = space_.positions[store.position];
    Instruction instruction{
        .operands = {numbers_[store.value]}, .arity = 1, .opcode = Opcode::store_result, .type = op.type};
    if (op.kind != NodeKind::reduction) {
      instruction.opcode = Opcode::store;
      instruction.stage = loop_.stages - 1;
      instruction.addressing = terms_.addressing_for(position);
      instruction.is_aligned = moves_whole(position);
    }
    instruction.field = parameters_.add_address(store.op, op.type, position.offset);
    add(instruction);
  }

  // What differs from point to point of a line, and is used by a later stage than its own.
  void keep_across_stages() {
    std::vector<bool> varies(instructions_.size());
    for (std::size_t number = 0; number < instructions_.size(); ++number) {
      const Instruction& user = instructions_[number];
      varies[number] = user.opcode == Opcode::load || user.opcode == Opcode::counter;
      if (user.opcode == Opcode::total_value || user.opcode == Opcode::total_position) continue;
      for (const std::uint16_t operand : std::span(user.operands).first(user.arity)) {
        varies[number] = varies[number] || varies[operand];
        instructions_[operand].is_kept |= varies[operand] && instructions_[operand].stage < user.stage;
      }
    }
  }

  const Window& window_;
  const Task& task_;
  const Space& space_;
  Axes axes_;
  LoopStructure& loop_ = result.program.loop;
  ParameterLayout& parameters_ = result.parameters;
  std::vector<Instruction>& instructions_ = result.program.instructions;
  TermList terms_{space_, axes_, result.program, parameters_};
  std::vector<std::uint16_t> numbers_;  // each value's instruction
};

}  // namespace

Lowered lower(const Window& window, const Task& task, const Card& card) {
  return std::move(Lowering(window, task, card).result);
}

}  // namespace gpulab::codegen
