// How a Runner runs statements.
#include <algorithm>
#include <cmath>

#include "array/random.hpp"
#include "compile/interpreter.hpp"
#include "compile/runner.hpp"

namespace gpulab::compile {
namespace {

using StatementKind = translate::Statement::Kind;

// x(i) = [] deletes, and x(i) = v does not, whatever v holds.
bool is_written_empty(const Expression& expression) {
  return (expression.kind == Expression::Kind::row && expression.parts.empty()) ||
         (expression.kind == Expression::Kind::text && expression.syntax->text.empty());
}

bool matches(const Item& subject, const Item& label) {
  if (label.kind == Item::Kind::cells) {
    return std::ranges::any_of(payload_of<CellArray>(label).items,
                               [&](const Item& one) { return matches(subject, one); });
  }
  if (subject.as<std::string>() != nullptr && label.as<std::string>() != nullptr)
    return *subject.as<std::string>() == *label.as<std::string>();
  if (subject.as<Scalar>() == nullptr || label.as<Scalar>() == nullptr)
    refuse("a switch on what is neither a number on the host nor text");
  return is_true(call_pure(pure_operator("eq"), std::array{subject, label}));
}

}  // namespace

Runner::Flow Runner::run(const Block& block) {
  require_stack();
  for (const Statement& statement : block) {
    if (const Flow flow = run(statement); flow != Flow::next) return flow;
  }
  return Flow::next;
}

Runner::Flow Runner::run(const Statement& statement) {
  line_ = statement.syntax->line;
  switch (statement.syntax->kind) {
    case StatementKind::assignment: replay_assignment(statement); return Flow::next;
    case StatementKind::if_block:
      for (const Clause& clause : statement.clauses) {
        if (clause.test) line_ = clause.test->syntax->line;
        if (!clause.test || holds(*clause.test)) return run(clause.body);
      }
      return Flow::next;
    case StatementKind::switch_block: return run_switch(statement);
    case StatementKind::for_loop: return run_for(statement);
    case StatementKind::break_loop: return Flow::leave_loop;
    case StatementKind::continue_loop: return Flow::repeat_loop;
    case StatementKind::return_statement: return Flow::leave;
    default: return run_while(statement);
  }
}

Runner::Flow Runner::run_switch(const Statement& switch_block) {
  const Item subject = value(switch_block.value);
  for (const Clause& clause : switch_block.clauses) {
    if (!clause.test || matches(subject, value(*clause.test))) return run(clause.body);
  }
  return Flow::next;
}

Runner::Flow Runner::run_while(const Statement& loop) {
  const bool tests_last = loop.syntax->kind == StatementKind::until_loop;
  for (bool is_first = true;; is_first = false) {
    line_ = loop.value.syntax->line;
    if (tests_last ? !is_first && holds(loop.value) : !holds(loop.value)) return Flow::next;
    interpreter().poll_interrupt();
    const Flow flow = run(loop.body);
    if (flow == Flow::leave || flow == Flow::leave_loop) return flow == Flow::leave ? flow : Flow::next;
  }
}

Runner::Flow Runner::run_for(const Statement& loop) {
  const Item values = value(loop.value);
  const Shape shape = shape_from_host(values);
  if (shape.rank() > 2 || (shape[0] == 0 && shape[1] > 0) || values.kind == Item::Kind::paged ||
      values.kind == Item::Kind::function)
    refuse("a loop over what is not the columns of a matrix");
  const int variable = loop.targets.front().variable;
  // The hosts differ on what a loop that does not run leaves in its variable.
  frame_->variables[variable] = {Item::Kind::object, nullptr};
  for (std::int64_t column = 0; column < shape[1]; ++column) {
    interpreter().poll_interrupt();
    Item& counter = frame_->variables[variable];
    if (const auto* range = values.as<Range>()) {
      counter = number(range->first + static_cast<double>(column) * range->step);
    } else if (shape.is_scalar()) {
      counter = values;
    } else {
      counter = read_elements(std::array{values, Item(std::string(":")), Item(whole(column + 1))});
    }
    const Flow flow = run(loop.body);
    if (flow == Flow::leave || flow == Flow::leave_loop) return flow == Flow::leave ? flow : Flow::next;
  }
  return Flow::next;
}

// Returns the variable.
int Runner::find_selectors(const Expression& target, SmallVector<Selector, 2>& selectors) {
  if (target.kind == Expression::Kind::name) return target.variable;
  const int variable = find_selectors(target.parts[0], selectors);
  if (variable == none) refuse("an assignment to a part of nothing");
  const auto subscripts = std::span(target.parts).subspan(1);
  Selector& selector =
      selectors.emplace_back(Selector{target.kind == Expression::Kind::index      ? Selector::Kind::elements
                                      : target.kind == Expression::Kind::contents ? Selector::Kind::contents
                                                                                  : Selector::Kind::field,
                                      {}});
  if (target.kind == Expression::Kind::field) {
    selector.subscripts.emplace_back(target.syntax->text);
  } else if (target.kind == Expression::Kind::named_field) {
    selector.subscripts.push_back(value(subscripts[0]));
  } else if (selectors.size() == 1 || !std::ranges::any_of(subscripts, &Expression::has_end)) {
    evaluate_subscripts(frame_->variables[variable], subscripts, selector.subscripts);
  } else {
    evaluate_subscripts(value(target.parts[0]), subscripts, selector.subscripts);
  }
  return variable;
}

void Runner::replay_assignment(const Statement& assignment) {
  if (!assignment.recordable || !assignment.recordable->cache.is_due()) return assign(assignment);
  Item& target = frame_->variables[assignment.targets[0].parts[0].variable];
  if (target.as<Array>() == nullptr) return assign(assignment);
  if (auto result = replay(*assignment.recordable, [&] { return assign(assignment), target.as<Array>(); }))
    target.value = std::move(*result);
}

void Runner::assign(const Statement& assignment) {
  const std::size_t count = assignment.targets.size();
  SmallVector<std::pair<int, SmallVector<Selector, 2>>, 1> targets(count);
  const RandomStreams streams = random_streams;
  for (std::size_t index = 0; index < count; ++index)
    targets[index].first = find_selectors(assignment.targets[index], targets[index].second);
  // The hosts differ on which side they work out first.
  if (random_streams != streams) refuse("random numbers in the subscripts of an assignment");
  Items results;
  evaluate(assignment.value, static_cast<int>(count), results);
  if (assignment.syntax->is_shown && (count > 0 || !results.empty()))
    refuse("a statement that prints, since no semicolon ends it");
  const bool is_list =
      assignment.value.kind == Expression::Kind::contents || assignment.value.kind == Expression::Kind::field;
  if (results.size() < count || (count == 1 && results.size() > 1 && is_list))
    refuse("an assignment of too few values, or too many");
  for (std::size_t index = 0; index < count; ++index) {
    const auto& [variable, selectors] = targets[index];
    if (variable == none) continue;
    if (selectors.empty()) {
      frame_->variables[variable] = std::move(results[index]);
    } else {
      const bool deletes =
          selectors.back().kind == Selector::Kind::elements && is_written_empty(assignment.value);
      replace(frame_->variables[variable], {selectors.data(), selectors.size()},
              deletes ? nullptr : &results[index]);
    }
  }
}

}  // namespace gpulab::compile
