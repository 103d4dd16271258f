// Expressions, on the one path that is being followed.
#include <algorithm>
#include <charconv>

#include "core/name_list.hpp"
#include "translate/generate/columns.hpp"
#include "translate/generate/lookup_tables.hpp"
#include "translate/generate/table_calls.hpp"
#include "translate/generate/translator.hpp"

namespace gpulab::translate {
namespace {

using Kind = Expression::Kind;

// uint64(18446744073709551615) is exact, although no double is.
std::optional<Number> wide_literal(const std::string& function, std::span<const Expression> arguments) {
  if (arguments.size() != 1 || (function != "int64" && function != "uint64")) return {};
  const bool is_negative = arguments[0].kind == Kind::operation && arguments[0].text == "uminus";
  const Expression& digits = is_negative ? arguments[0].parts[0] : arguments[0];
  if (digits.kind != Kind::number) return {};
  const std::string text = (is_negative ? "-" : "") + digits.text;
  const auto read = [&](auto value, ElementType type) {
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    return problem == std::errc() && *end == '\0' ? std::optional(literal(Scalar(type, &value)))
                                                  : std::nullopt;
  };
  return function == "int64" ? read(std::int64_t{}, ElementType::int64)
                             : read(std::uint64_t{}, ElementType::uint64);
}

}  // namespace

Terms Translator::values(const Expression& expression, int outputs) {
  const ScopedValue line(frame_->line, expression.line);
  const ScopedValue nesting(depth_, next_depth());
  switch (expression.kind) {
    case Kind::number: return {literal(expression.value)};
    case Kind::text: return {expression.text};
    case Kind::name:
    case Kind::field:
    case Kind::index: return reference(expression, outputs);
    case Kind::operation: return call_table(code_, expression.text, each_value(expression.parts), 1);
    case Kind::logical_and:
    case Kind::logical_or: return {truth(expression, false)};
    case Kind::row: return {row_of(code_, each_value(expression.parts))};
    case Kind::handle: return {function_named(expression.text)};
    case Kind::lambda: {
      Closure closure{"", expression.function.get(), frame_->closure.scope};
      for (const auto& variable : *frame_->variables) {
        if (closure.syntax->mentions.contains(variable.first) &&
            !closure.syntax->variables.contains(variable.first))
          closure.bound.insert(variable);
      }
      return {std::make_shared<const Closure>(std::move(closure))};
    }
    case Kind::range: code_.refuse("a range, except as that of a for loop");
    case Kind::colon: code_.refuse("a colon as a subscript");
    case Kind::string:
      code_.refuse("a string, except as a class, a case, a message or an argument of strcmp");
    case Kind::contents:
    case Kind::cells: code_.refuse("a cell array");
    case Kind::named_field: code_.refuse("a field whose name is computed");
    case Kind::rows: code_.refuse("a matrix of several rows");
    default: code_.refuse(expression.text);
  }
}

Term Translator::value(const Expression& expression) { return std::move(values(expression, 1).front()); }

Terms Translator::each_value(std::span<const Expression> expressions, bool takes_strings) {
  Terms terms;
  for (const Expression& expression : expressions)
    terms.push_back(takes_strings && expression.kind == Kind::string ? expression.text : value(expression));
  return terms;
}

// "f" or "package.f", unless it starts with a variable.
std::optional<std::string> Translator::function_name_in(const Expression& expression) {
  if (expression.kind == Kind::name)
    return variable_named(expression.text) ? std::nullopt : std::optional(expression.text);
  const auto package = expression.kind == Kind::field ? function_name_in(expression.parts[0]) : std::nullopt;
  return package ? std::optional(*package + '.' + expression.text) : std::nullopt;
}

Terms Translator::reference(const Expression& expression, int outputs) {
  const bool is_indexed = expression.kind == Kind::index;
  const Expression& base = is_indexed ? expression.parts[0] : expression;
  const auto arguments = is_indexed ? std::span(expression.parts).subspan(1) : std::span<const Expression>();
  if (expression.kind == Kind::name && expression.text == "end" && frame_->end) return {frame_->end()};
  const std::optional<std::string> name = function_name_in(base);
  if (!name && !is_indexed)
    return {expression.kind == Kind::name ? *variable_named(expression.text) : field(expression)};

  const Term target = name ? function_named(*name) : value(base);
  if (!std::holds_alternative<Callee>(target)) return {element(target, arguments)};
  const Closure& callee = *std::get<Callee>(target);
  if (callee.syntax == nullptr) {
    // Before its arguments, so that the message names what the user would expect.
    if (!is_built_in(callee.name)) code_.refuse(fmt::format("the function '{}'", callee.name));
    if (const auto exact = wide_literal(callee.name, arguments)) return {*exact};
    if (outputs == 0 && (callee.name == "error" || callee.name == "assert" || callee.name == "print_usage")) {
      raise_for_user(callee.name, arguments);
      return {};
    }
  }
  const auto is_it = [&](const Intrinsic& constructor) { return list_has(constructor.names, callee.name); };
  const bool takes_strings = callee.syntax == nullptr && (list_has("strcmp isa", callee.name) ||
                                                          std::ranges::any_of(constructors(), is_it));
  return call(callee, each_value(arguments, takes_strings), outputs);
}

Term Translator::field(const Expression& expression) {
  const Term base = value(expression.parts[0]);
  const auto* structure = std::get_if<Structure>(&base);
  if (structure == nullptr) code_.raise("index:field", fmt::format("{} has no fields", describe(base)));
  const std::optional<Term> found = ask_host(HostQuestion::Kind::field, structure->answer, expression.text);
  if (!found) code_.raise("index:field", fmt::format("the struct has no field '{}'", expression.text));
  return *found;
}

Number Translator::element(const Term& array, std::span<const Expression> subscripts) {
  refuse_column(code_, array, "an array to index");
  const bool takes_all = subscripts.size() == 1 && subscripts[0].kind == Kind::colon;
  if (takes_all && std::holds_alternative<Number>(array)) return std::get<Number>(array);
  const LookupTable table = as_table(code_, array, "an array to index");
  Terms positions;
  const ScopedValue end(frame_->end, [&] {
    return converted(code_, extent_seen(code_, table.extents, positions.size(), subscripts.size()),
                     ElementType::float64);
  });
  for (const Expression& subscript : subscripts) positions.push_back(value(subscript));
  return element_of(code_, table, positions);
}

// In the condition of `if` or `while`, | and & stop early too.
Number Translator::truth(const Expression& expression, bool is_condition) {
  const auto is = [&](Kind kind, std::string_view function) {
    return expression.kind == kind ||
           (is_condition && expression.kind == Kind::operation && expression.text == function);
  };
  const bool is_either = is(Kind::logical_or, "or");
  const ScopedValue line(frame_->line, expression.line);
  if (!is_either && !is(Kind::logical_and, "and")) return tested(expression);
  const ScopedValue nesting(depth_, next_depth());
  const bool goes_on = expression.kind == Kind::operation;
  return short_circuit(
      is_either, [&] { return truth(expression.parts[0], goes_on); },
      [&] { return truth(expression.parts[1], goes_on); });
}

// Whatever its class, the value becomes logical, so the ways through a fork meet again here.
Number Translator::tested(const Expression& expression) {
  Paths ends;
  each_way([&] {
    const Term term = value(expression);
    refuse_column(code_, term, "a condition");
    const Number holds = converted(code_, as_number(code_, term, "a condition"), ElementType::logical);
    ends.push_back({{{"holds", holds}}, code_.current});
  });
  const Path joined = join(code_, std::move(ends)).front();
  code_.current = joined.block;
  return std::get<Number>(joined.variables.at("holds"));
}

// `second` is computed only where `first` is not `decisive`.
Number Translator::short_circuit(bool decisive, const std::function<Number()>& first,
                                 const std::function<Number()>& second) {
  Number left = first();
  if (left.constant) return (left.constant->real() != 0) == decisive ? left : second();
  Number result = code_.compute(ElementType::logical, left.code);
  const Code::Label done = code_.branch((decisive ? "!" : "") + left.code);
  try {
    const Number right = second();
    code_.write("{} = {};", result.code, right.code);
    code_.jump(done);
  } catch (const PathEnds&) {
    result = truth_literal(decisive);
  }
  code_.current = done;
  return result;
}

}  // namespace gpulab::translate
