#include "translate/syntax/liveness.hpp"

#include <algorithm>

namespace gpulab::translate {

using StatementKind = Statement::Kind;

Liveness::Liveness(const FunctionSyntax& function, std::size_t outputs) {
  for (const std::string& name : function.variables) numbers_.emplace(name, numbers_.size());
  for (std::size_t output = 0; output < std::min(outputs, function.outputs.size()); ++output)
    at_return_ |= only(function.outputs[output]);
  before(function.body, at_return_, {});
}

Variables Liveness::only(std::string_view name) const {
  const auto found = numbers_.find(name);
  return found == numbers_.end() ? Variables() : Variables().set(found->second);
}

Variables Liveness::read_by(const Expression& expression) const {
  Variables read = expression.kind == Expression::Kind::name ? only(expression.text) : Variables();
  for (const Expression& part : expression.parts) read |= read_by(part);
  if (expression.function) {
    for (const std::string& name : expression.function->mentions) read |= only(name);
  }
  return read;
}

Variables Liveness::assigned_in(const Statement& statement) const {
  Variables assigned;
  for (const std::string& target : statement.assigned_names) assigned |= only(target);
  for (const Statement& inner : statement.body) assigned |= assigned_in(inner);
  for (const Clause& clause : statement.clauses) {
    for (const Statement& inner : clause.body) assigned |= assigned_in(inner);
  }
  return assigned;
}

Variables Liveness::after_body(const Statement& loop) const {
  return loop.kind == StatementKind::until_loop ? at_head(loop) | after(loop) | read_by(loop.value)
                                                : at_head(loop);
}

Variables Liveness::before(const Block& block, Variables live, const Exits& exits) {
  for (auto statement = block.rbegin(); statement != block.rend(); ++statement) {
    after_[&*statement] = live;
    live = before(*statement, live, exits);
  }
  return live;
}

Variables Liveness::before(const Statement& statement, const Variables& live, const Exits& exits) {
  switch (statement.kind) {
    case StatementKind::assignment: return (live & ~assigned_in(statement)) | read_by(statement.value);
    case StatementKind::break_loop: return exits.on_break;
    case StatementKind::continue_loop: return exits.on_continue;
    case StatementKind::return_statement: return at_return_;
    case StatementKind::if_block:
    case StatementKind::switch_block: break;
    default: return before_loop(statement, live, exits.is_final);
  }
  Variables needed = read_by(statement.value);
  if (statement.clauses.empty() || !statement.clauses.back().test.empty()) needed |= live;
  for (const Clause& clause : statement.clauses) {
    needed |= before(clause.body, live, exits);
    if (!clause.test.empty()) needed |= read_by(clause.test.front());
  }
  return needed;
}

// One pass finds all that the head needs, and a second tells the body. No fixed point is needed.
Variables Liveness::before_loop(const Statement& loop, const Variables& live, bool is_final) {
  const bool counts = loop.kind == StatementKind::for_loop;
  const Variables tested = live | (counts ? Variables() : read_by(loop.value));
  Variables head = before(loop.body, tested, {live, tested, false});
  if (counts) head &= ~only(loop.assigned_names.front());
  if (loop.kind != StatementKind::until_loop) head |= tested;
  at_head_[&loop] = head;
  if (is_final) before(loop.body, head | tested, {live, head | tested, true});
  return counts ? (head & ~only(loop.assigned_names.front())) | read_by(loop.value) : head;
}

}  // namespace gpulab::translate
