#include "compile/bound_function.hpp"

#include <algorithm>

namespace gpulab::compile {
namespace {

using ExpressionKind = Expression::Kind;

// "f" or "package.f", or else nothing.
std::string dotted_name(const translate::Expression& syntax) {
  if (syntax.kind == ExpressionKind::name) return syntax.text;
  const std::string package = syntax.kind == ExpressionKind::field ? dotted_name(syntax.parts[0]) : "";
  return package.empty() ? "" : package + '.' + syntax.text;
}

// What the Value cannot stand for is left unset.
Item literal_of(const translate::Expression& syntax) {
  const std::string& text = syntax.text;
  if (syntax.kind == ExpressionKind::colon) return Value(std::string(":"));
  if (syntax.kind == ExpressionKind::text)
    return std::ranges::all_of(text, [](char byte) { return byte > 0; }) ? Value(text) : Item();
  if (syntax.kind != ExpressionKind::number) return {};
  const Scalar& value = syntax.value;
  if (is_complex(value.type()) && value.imaginary() == 0) return {};
  // uint64(18446744073709551615) keeps every digit.
  const bool is_long = value.real() >= 0x1p53 && text.find_first_not_of("0123456789_") == std::string::npos;
  return is_long ? Item() : Value(value);
}

bool is_read(const Expression& expression) { return expression.variable != none; }

void add_reads(const Expression& expression, std::vector<const Expression*>& reads) {
  const auto is_same = [&](const Expression* other) { return other->name == expression.name; };
  if (is_read(expression) && std::ranges::none_of(reads, is_same)) reads.push_back(&expression);
  if (is_read(expression)) return;
  for (const Expression& part : expression.parts) add_reads(part, reads);
}

// Expressions point to each other, so this comes once they no longer move.
void mark_recordable(Expression& expression) {
  std::ranges::for_each(expression.parts, [](Expression& part) { mark_recordable(part); });
  if (expression.kind != ExpressionKind::operation && expression.kind != ExpressionKind::index &&
      expression.kind != ExpressionKind::row && expression.kind != ExpressionKind::rows)
    return;
  expression.recordable = std::make_unique<Recordable>();
  add_reads(expression, expression.recordable->reads);
}

void mark_recordable(Block& block) {
  for (Statement& statement : block) {
    mark_recordable(statement.value);
    mark_recordable(statement.body);
    for (Clause& clause : statement.clauses) {
      if (clause.test) mark_recordable(*clause.test);
      mark_recordable(clause.body);
    }
    if (statement.targets.size() != 1 || statement.targets[0].kind != ExpressionKind::index ||
        statement.targets[0].parts[0].kind != ExpressionKind::name || !is_read(statement.targets[0].parts[0]))
      continue;
    statement.recordable = std::make_unique<Recordable>();
    add_reads(statement.targets[0], statement.recordable->reads);
    add_reads(statement.value, statement.recordable->reads);
  }
}

class Binder {
 public:
  explicit Binder(BoundFunction& bound) : bound_(bound) {}

  Block bind_block(const translate::Block& block) {
    Block made;
    for (const translate::Statement& syntax : block) {
      Statement& statement = made.emplace_back(Statement{&syntax, bind_expression(syntax.value)});
      for (const translate::Expression& target : syntax.targets)
        statement.targets.push_back(bind_expression(target));
      for (const translate::Clause& clause : syntax.clauses) {
        statement.clauses.push_back(
            {clause.test.empty() ? std::nullopt : std::optional(bind_expression(clause.test.front())),
             bind_block(clause.body)});
      }
      statement.body = bind_block(syntax.body);
    }
    return made;
  }

 private:
  int number_of_name(const std::string& name) {
    const auto found = std::ranges::find(bound_.names, name);
    if (found != bound_.names.end()) return static_cast<int>(found - bound_.names.begin());
    bound_.names.push_back(name);
    return static_cast<int>(bound_.names.size()) - 1;
  }

  Expression bind_expression(const translate::Expression& syntax) {
    Expression made{syntax.kind, &syntax, {}, literal_of(syntax)};
    for (const translate::Expression& part : syntax.parts) {
      made.parts.push_back(bind_expression(part));
      made.has_end |= made.parts.back().has_end;
    }
    const std::string name = dotted_name(syntax);
    if (name == "end") {
      made.has_end = true;
    } else if (!name.empty()) {
      made.variable = bound_.variable_named(name.substr(0, name.find('.')));
      made.name = number_of_name(name);
    }
    if (syntax.kind == ExpressionKind::handle) made.name = number_of_name(syntax.text);
    if (syntax.kind == ExpressionKind::operation) made.operation = &pure_operator(syntax.text);
    if (syntax.kind == ExpressionKind::lambda)
      made.function = std::make_unique<BoundFunction>(*syntax.function);
    return made;
  }

  BoundFunction& bound_;
};

}  // namespace

BoundFunction::BoundFunction(const translate::FunctionSyntax& function) : syntax(function) {
  translate::Names own = function.variables;
  if (function.name.empty()) own.insert(function.mentions.begin(), function.mentions.end());
  own.erase("~");
  variables.assign(own.begin(), own.end());
  for (const std::string& name : function.parameters) parameters.push_back(variable_named(name));
  for (const std::string& name : function.outputs) outputs.push_back(variable_named(name));
  takes_list = !parameters.empty() && function.parameters.back() == "varargin";
  gives_list = !outputs.empty() && function.outputs.back() == "varargout";
  body = Binder(*this).bind_block(function.body);
  mark_recordable(body);
}

int BoundFunction::variable_named(std::string_view name) const {
  const auto found = std::ranges::lower_bound(variables, name);
  return found != variables.end() && *found == name ? static_cast<int>(found - variables.begin()) : none;
}

}  // namespace gpulab::compile
