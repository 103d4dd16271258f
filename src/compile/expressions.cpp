// How a Runner evaluates expressions.
#include <algorithm>
#include <cmath>

#include "array/reduce.hpp"
#include "compile/runner.hpp"

namespace gpulab::compile {
namespace {

using ExpressionKind = Expression::Kind;

// Of operations and calls within each other. It ends an endless recursion where the stack has no limit.
constexpr int deepest = 750;

bool is_one_element(const Item& item) {
  const auto shape = known_shape(item);
  return shape && shape->is_scalar();
}

bool is_transposed(const Expression& expression) {
  return expression.operation != nullptr && expression.operation->name.ends_with("transpose");
}

const std::string& field_name(const Item& item) {
  const auto* name = item.as<std::string>();
  if (name == nullptr) refuse("a field's name that is not text");
  return *name;
}

}  // namespace

bool is_true(const Item& item) {
  if (const auto* array = item.as<Array>()) return gpulab::is_true(*array);
  if (const auto* scalar = item.as<Scalar>(); scalar != nullptr && !is_complex(scalar->type())) {
    if (const double number = scalar->real(); !std::isnan(number)) return number != 0;
  }
  const bool is_real =
      item.kind == Item::Kind::value && known_shape(item) && !is_complex(type_of(item.value));
  const std::vector<double> numbers = is_real ? numbers_of(item.value) : std::vector{std::nan("")};
  if (std::ranges::any_of(numbers, [](double number) { return std::isnan(number); }))
    refuse("a condition that is not real numbers");
  return !numbers.empty() && std::ranges::count(numbers, 0) == 0;
}

bool Runner::holds_as_operand(const Expression& operand) {
  const Item item = value(operand);
  if (!is_one_element(item)) refuse("&& or || on an array");
  return is_true(item);
}

// In a condition, | and & skip their second operand if the first is one element that decides.
bool Runner::holds(const Expression& condition) {
  const auto outcome = [this](const auto& again, const Expression& expression) -> Item {
    const bool is_or = expression.operation != nullptr && expression.operation->name == "or";
    if (!is_or && (expression.operation == nullptr || expression.operation->name != "and"))
      return value(expression);
    Item first = again(again, expression.parts[0]);
    if (!is_one_element(first))
      return call_pure(*expression.operation,
                       std::array{std::move(first), again(again, expression.parts[1])});
    return truth(is_true(first) == is_or ? is_or : is_true(again(again, expression.parts[1])));
  };
  return is_true(outcome(outcome, condition));
}

Item Runner::value(const Expression& expression) {
  Items results;
  evaluate(expression, 1, results);
  if (results.size() != 1) refuse("a list of values where one should be");
  return std::move(results.front());
}

void Runner::evaluate_each(std::span<const Expression> expressions, Items& results) {
  for (const Expression& expression : expressions) evaluate(expression, 1, results);
}

void Runner::evaluate_subscripts(const Item& container, std::span<const Expression> expressions,
                                 Items& results) {
  const Subscript outer = frame_->subscript;
  const std::size_t before = results.size();
  for (std::size_t position = 0; position < expressions.size(); ++position) {
    frame_->subscript = {&container, position, expressions.size()};
    evaluate(expressions[position], 1, results);
    if (results.size() != before + position + 1 && std::ranges::any_of(expressions, &Expression::has_end))
      refuse("'end' beside a list of subscripts");
  }
  frame_->subscript = outer;
}

bool Runner::names_function(const Expression& expression) const {
  return expression.name != none &&
         (expression.variable == none || frame_->variables[expression.variable].kind == Item::Kind::unset);
}

// To the hosts a' * b is one operation, which may add in another order.
void Runner::operate_on_transposed(const PureFunction& operation, std::span<const Expression> operands,
                                   Items& results) {
  const auto inner = [&](const Expression& operand) {
    return value(is_transposed(operand) ? operand.parts[0] : operand);
  };
  std::array values = {inner(operands[0]), inner(operands[1])};
  if (std::ranges::none_of(values, &Item::is_on_device) && std::ranges::none_of(values, is_one_element)) {
    const auto mark = [](const Expression& operand) {
      return !is_transposed(operand) ? "" : operand.operation->name == "transpose" ? ".'" : "'";
    };
    const PureFunction combined{operation.name,
                                fmt::format("@(a, b) a{} {} b{}", mark(operands[0]),
                                            operation.name == "mtimes" ? '*' : '\\', mark(operands[1]))};
    return call_pure(combined, values, 1, results);
  }
  for (std::size_t side = 0; side < values.size(); ++side) {
    if (is_transposed(operands[side]))
      values[side] = call_pure(*operands[side].operation, {&values[side], 1});
  }
  call_pure(operation, values, 1, results);
}

void Runner::operate(const PureFunction& operation, std::span<const Expression> operands, Items& results) {
  if (std::ranges::any_of(operands, is_transposed) &&
      (operation.name == "mtimes" || operation.name == "mldivide"))
    return operate_on_transposed(operation, operands, results);
  Items values;
  for (std::size_t count = 0; count < operands.size(); ++count) {
    evaluate(operands[count], 1, values);
    if (values.size() != count + 1) refuse("a list of values as an operand");
  }
  call_pure(operation, all(values), 1, results);
}

void Runner::evaluate_part(const Expression& expression, int outputs, Items& results) {
  const Expression& base = expression.parts[0];
  const auto subscripts = std::span(expression.parts).subspan(1);
  Items operands;
  if (expression.kind == ExpressionKind::index && base.kind != ExpressionKind::handle &&
      names_function(base)) {
    const Callee& callee = callee_named(base.name);
    // Its message may be text that only the host can read.
    if (callee.intrinsic != Intrinsic::error) evaluate_each(subscripts, operands);
    return call(callee, {operands.data(), operands.size()}, outputs, results);
  }
  // Expressions assign nothing, so a variable can be read where it lies.
  const bool is_variable =
      base.kind == ExpressionKind::name && base.variable != none && !names_function(base);
  const Item computed = is_variable ? Item() : value(base);
  const Item& container = is_variable ? frame_->variables[base.variable] : computed;
  if (expression.kind == ExpressionKind::field)
    return read_field(container, expression.syntax->text, results);
  if (expression.kind == ExpressionKind::named_field)
    return read_field(container, field_name(value(subscripts[0])), results);
  const bool is_called = container.kind == Item::Kind::function || container.as<Handle>() != nullptr;
  if (expression.kind == ExpressionKind::index && !is_called) operands.push_back(container);
  evaluate_subscripts(container, subscripts, operands);
  if (expression.kind == ExpressionKind::contents) return read_contents(container, all(operands), results);
  if (is_called) return call(container, {operands.data(), operands.size()}, outputs, results);
  results.push_back(read_elements(all(operands)));
}

void Runner::evaluate(const Expression& expression, int outputs, Items& results) {
  const bool has_outer_end = expression.has_end && frame_->subscript.container != nullptr;
  if (!expression.recordable || outputs != 1 || has_outer_end || !expression.recordable->cache.is_due())
    return evaluate_directly(expression, outputs, results);
  const std::size_t before = results.size();
  auto result = replay(*expression.recordable, [&] {
    evaluate_directly(expression, outputs, results);
    return results.size() == before + 1 ? results.back().as<Array>() : nullptr;
  });
  if (result) results.emplace_back(std::move(*result));
}

void Runner::evaluate_directly(const Expression& expression, int outputs, Items& results) {
  static const PureFunction& colon = pure_operator("colon");
  static const PureFunction& horzcat = pure_operator("horzcat");
  static const PureFunction& vertcat = pure_operator("vertcat");
  if (expression.literal.kind != Item::Kind::unset) return results.push_back(expression.literal);
  if (expression.kind != ExpressionKind::handle && names_function(expression))
    return call(callee_named(expression.name), {}, outputs, results);
  if (expression.kind == ExpressionKind::name && !expression.has_end)
    return results.push_back(frame_->variables[expression.variable]);
  if (++depth_ > deepest) refuse("calls that are nested too deeply");
  require_stack();
  switch (expression.kind) {
    case ExpressionKind::name: {
      const auto [container, position, count] = frame_->subscript;
      if (container == nullptr) refuse("'end' outside a subscript");
      results.emplace_back(whole(last_subscript(*container, position, count)));
      break;
    }
    case ExpressionKind::operation: operate(*expression.operation, expression.parts, results); break;
    case ExpressionKind::range: operate(colon, expression.parts, results); break;
    case ExpressionKind::rows: operate(vertcat, expression.parts, results); break;
    case ExpressionKind::logical_and:
      results.emplace_back(
          truth(holds_as_operand(expression.parts[0]) && holds_as_operand(expression.parts[1])));
      break;
    case ExpressionKind::logical_or:
      results.emplace_back(
          truth(holds_as_operand(expression.parts[0]) || holds_as_operand(expression.parts[1])));
      break;
    case ExpressionKind::row: {
      Items parts;
      evaluate_each(expression.parts, parts);
      const bool is_alone = parts.size() == 1 && parts[0].is_on_device();
      is_alone ? results.push_back(std::move(parts[0])) : call_pure(horzcat, all(parts), 1, results);
      break;
    }
    case ExpressionKind::cells: {
      Items parts;
      evaluate_each(expression.parts, parts);
      if (!expression.syntax->text.empty() || parts.empty() != expression.parts.empty())
        refuse("a cell array of several rows, or of an empty list");
      results.push_back(cells_of({parts.empty() ? 0 : 1, std::ssize(parts)}, {parts.begin(), parts.end()}));
      break;
    }
    case ExpressionKind::index:
    case ExpressionKind::contents:
    case ExpressionKind::field:
    case ExpressionKind::named_field: evaluate_part(expression, outputs, results); break;
    case ExpressionKind::handle:
    case ExpressionKind::lambda: results.push_back(closure(expression)); break;
    case ExpressionKind::unsupported: refuse(expression.syntax->text);
    case ExpressionKind::number: refuse(fmt::format("the number {}", expression.syntax->text));
    default: refuse("a string, or text beyond ASCII");
  }
  --depth_;
}

}  // namespace gpulab::compile
