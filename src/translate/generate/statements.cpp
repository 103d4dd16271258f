// Statements, which take each path to none, one or several.
#include <algorithm>

#include "translate/generate/columns.hpp"
#include "translate/generate/table_calls.hpp"
#include "translate/generate/translator.hpp"

namespace gpulab::translate {

using StatementKind = Statement::Kind;

Paths Translator::run(const Block& block, Paths paths) {
  for (const Statement& statement : block) {
    if (paths.empty()) break;
    Paths after;
    for (Path& path : paths) run(statement, std::move(path), after);
    for (Path& path : after) forget_dead(path, *frame_->liveness, frame_->liveness->after(statement));
    frame_->line = statement.line;
    paths = join(code_, std::move(after));
  }
  return paths;
}

void Translator::run(const Statement& statement, Path path, Paths& after) {
  frame_->line = statement.line;
  const ScopedValue nesting(depth_, next_depth());
  switch (statement.kind) {
    case StatementKind::assignment:
      follow(path, [&] {
        each_way([&] {
          Environment variables = path.variables;
          const ScopedValue own(frame_->variables, &variables);
          assign(statement);
          after.push_back({std::move(variables), code_.current});
        });
      });
      return;
    case StatementKind::if_block:
    case StatementKind::switch_block: return choose(statement, std::move(path), after);
    case StatementKind::return_statement: return frame_->returned.push_back(std::move(path));
    case StatementKind::break_loop:
    case StatementKind::continue_loop:
      if (frame_->loop == nullptr) code_.refuse("break or continue outside a loop");
      return (statement.kind == StatementKind::break_loop ? frame_->loop->broken : frame_->loop->continued)
          .push_back(std::move(path));
    default: return repeat(statement, std::move(path), after);
  }
}

// Writes `action`'s code on `path`. False if no element can get past it.
bool Translator::follow(Path& path, const std::function<void()>& action) {
  const ScopedValue variables(frame_->variables, &path.variables);
  const ScopedValue forks(forks_, nullptr);
  code_.current = path.block;
  try {
    action();
  } catch (const PathEnds&) {
    return false;
  }
  path.block = code_.current;
  return true;
}

// The path where `test` holds and the one where it does not, as far as either can be reached.
std::pair<std::optional<Path>, std::optional<Path>> Translator::split(Path path,
                                                                      const std::function<Number()>& test) {
  std::optional<Number> holds;
  if (!follow(path, [&] { holds = test(); })) return {};
  if (holds->constant && holds->constant->real() != 0) return {std::move(path), std::nullopt};
  if (holds->constant) return {std::nullopt, std::move(path)};
  Path otherwise{path.variables, code_.branch(holds->code)};
  path.block = code_.current;
  return {std::move(path), std::move(otherwise)};
}

void Translator::assign(const Statement& statement) {
  if (std::ranges::any_of(statement.targets, &Expression::picks_part))
    code_.refuse("an assignment to part of an array, a struct or a cell array");
  const auto wanted = std::ssize(statement.assigned_names);
  Terms results = values(statement.value, static_cast<int>(wanted));
  if (std::ssize(results) < wanted)
    code_.raise("call:outputCount", fmt::format("one value cannot be assigned to {} variables", wanted));
  for (std::size_t index = 0; index < statement.assigned_names.size(); ++index)
    set(statement.assigned_names[index], std::move(results[index]));
}

void Translator::set(const std::string& name, Term term) {
  if (name == "~") return;
  if (is_shared(name, &FunctionSyntax::mentions))
    code_.refuse(fmt::format("an assignment to '{}', which the enclosing function shares", name));
  frame_->variables->insert_or_assign(name, std::move(term));
}

void Translator::choose(const Statement& statement, Path path, Paths& after) {
  std::optional<Term> subject;
  if (statement.kind == StatementKind::switch_block &&
      !follow(path, [&] { subject = value(statement.value); }))
    return;
  std::optional<Path> rest = std::move(path);
  for (const Clause& clause : statement.clauses) {
    auto [taken, passed] = split(std::move(*rest), [&] {
      if (clause.test.empty()) return truth_literal(true);
      const Expression& test = clause.test.front();
      frame_->line = test.line;
      return subject ? matches(*subject, test.kind == Expression::Kind::cells ? test.parts : clause.test)
                     : truth(test, true);
    });
    if (taken) std::ranges::move(run(clause.body, {std::move(*taken)}), std::back_inserter(after));
    rest = std::move(passed);
    if (!rest) return;
  }
  after.push_back(std::move(*rest));
}

Number Translator::matches(const Term& subject, std::span<const Expression> cases) {
  const bool is_text = std::holds_alternative<std::string>(subject);
  Number found = truth_literal(false);
  for (const Term& label : each_value(cases, true)) {
    for (const Term& term : {subject, label}) refuse_column(code_, term, "a value in a switch");
    if (is_text != std::holds_alternative<std::string>(label))
      code_.refuse("a switch that compares text with numbers");
    const auto is_equal = [&] {
      return is_text ? truth_literal(subject == label) : call_table(code_, "eq", {subject, label});
    };
    found = short_circuit(
        true, [&] { return found; }, is_equal);
  }
  return found;
}

}  // namespace gpulab::translate
