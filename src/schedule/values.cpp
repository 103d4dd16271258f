#include "schedule/values.hpp"

#include <algorithm>

namespace gpulab::schedule {

bool needs_guard(const Op& op) {
  return op.kind == NodeKind::table_read || op.is_checked() || op.is_call() ||
         (op.kind == NodeKind::elementwise && op.function->cost == Cost::loop);
}

int ValueList::loaded(int op, Access access) {
  return add({.form = Form::load, .op = op, .access = access, .is_partial = access.box != 0});
}

int ValueList::computed(int op, Access access, const SmallVector<int, 3>& operands, int box) {
  const NodeKind kind = window_.ops[op].kind;
  const bool is_listed = !task_.members.empty() && task_.members.back() == op;
  if (!operands.empty() && !is_listed) task_.members.push_back(op);
  switch (kind) {
    case NodeKind::constant: return add({Form::constant, op});
    case NodeKind::sequence: return add({Form::counter, op, {}, access});
    case NodeKind::view: return operands[0];
    case NodeKind::update: return add({Form::select, op, operands, access, box});
    case NodeKind::table_read: return add({Form::table_read, op, operands, access});
    case NodeKind::fold: return add({Form::fold, op, operands, access});
    case NodeKind::reduction: return add({Form::result, op, {add({Form::total, op, operands})}});
    default: return add({Form::apply, op, operands, access});
  }
}

bool ValueList::are_same(const Value& one, const Value& other) const {
  if (one.form != other.form || one.operands != other.operands) return false;
  const Op& first = window_.ops[one.op];
  const Op& second = window_.ops[other.op];
  const auto turns = [&](const Value& value) {
    return task_.space.positions[value.access.position].inner.extent;
  };
  switch (one.form) {
    case Form::constant: return one.op == other.op;
    case Form::counter: return one.access.position == other.access.position;
    case Form::load: return one.op == other.op && one.access.position == other.access.position;
    case Form::select: return one.box == other.box && one.access.box == other.access.box;
    case Form::total: return first.reducer == second.reducer;
    case Form::result: return first.variant == second.variant;
    case Form::neighbour: return one.shift == other.shift;
    case Form::fold: return one.op == other.op;
    default:
      if (turns(one) != turns(other)) return false;
      if (needs_guard(first)) return one.op == other.op && one.access.box == other.access.box;
      return first.function == second.function && first.type == second.type;
  }
}

int ValueList::add(Value value) {
  if (value.form == Form::select && value.operands.front() == value.operands.back()) return value.operands[0];
  const int last = value.operands.empty() ? last_leaf_ : last_user_[value.operands[0]];
  for (int known = last; known >= 0; known = previous_[known]) {
    Value& other = task_.values[known];
    if (!are_same(value, other)) continue;
    if (value.form == Form::load) other.access.box = task_.space.hull(other.access.box, value.access.box);
    other.is_partial &= value.is_partial;
    return known;
  }
  value.stage = 0;
  for (const int operand : value.operands) value.stage = std::max(value.stage, task_.values[operand].stage);
  if (value.form == Form::result || value.form == Form::neighbour) ++value.stage;
  const auto number = static_cast<int>(task_.values.size());
  previous_.push_back(last);
  last_user_.push_back(-1);
  (value.operands.empty() ? last_leaf_ : last_user_[value.operands[0]]) = number;
  task_.values.push_back(std::move(value));
  return number;
}

}  // namespace gpulab::schedule
