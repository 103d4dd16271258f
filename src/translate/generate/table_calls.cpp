#include "translate/generate/table_calls.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "builtins/table.hpp"
#include "runtime/routine.hpp"
#include "runtime/window_cutter.hpp"
#include "runtime/written_kernel.hpp"
#include "translate/generate/columns.hpp"
#include "translate/generate/realness.hpp"

namespace gpulab::translate {
namespace {

class NodeWriter {
 public:
  NodeWriter(Code& code, std::string_view name) : code_(code), name_(name) {}

  // Constants stay on the host, as they would in the user's own call: x^2 becomes a product.
  Value stand_in(const Term& term) {
    // An option has several letters; one is a number.
    if (const auto* text = std::get_if<std::string>(&term); text != nullptr && text->size() != 1)
      return *text;
    const Number number = as_number(code_, term, fmt::format("an argument of {}", name_));
    if (number.constant) return *number.constant;
    Array unknown =
        record_routine({}, {number.type, {1, 1}}, [](Operands&) { decline("values that are not constant"); });
    known_.emplace(&unknown.node(), number);
    return unknown;
  }

  template <class Action>
  auto attempt(Action action) {
    try {
      return action();
    } catch (const Declined& declined) {
      code_.refuse(fmt::format("{} of {}", name_, declined.what()));
    } catch (const Error& problem) {
      code_.raise(std::string_view(problem.id()).substr(problem.id().find(':') + 1), problem.what());
    }
  }

  Term term_of(const Value& result) {
    if (const auto* text = std::get_if<std::string>(&result)) return *text;
    if (const auto* scalar = std::get_if<Scalar>(&result)) return literal(*scalar);
    const auto* array = std::get_if<Array>(&result);
    if (array == nullptr || array->count() != 1) refuse();
    return write(array->node());
  }

 private:
  [[noreturn]] void refuse() const {
    code_.refuse(fmt::format("{}, which is not element-wise in this form", name_));
  }

  Number write(const Node& node) {
    if (const auto found = known_.find(&node); found != known_.end()) return found->second;
    if (node.kind == NodeKind::constant) return literal(node.value);
    if (node.count != 1) refuse();
    if (node.kind == NodeKind::view) return write(node.input(0));
    if (node.kind == NodeKind::sequence) return literal(0, ElementType::int64);
    if (node.kind != NodeKind::elementwise || node.op->procedure != nullptr) refuse();

    std::string names = fmt::format("using R = {};", device_type_name(node.type));
    for (std::size_t input = 0; input < node.inputs.size(); ++input) {
      const Number operand = write(node.input(input));
      names += fmt::format(" using {0:c} = {2}; {0:c} {1:c} = {3};", 'A' + input, 'a' + input,
                           device_type_name(operand.type), operand.code);
    }
    const ScalarOp& op = *node.op;
    const Number result = code_.variable(node.type);
    code_.use(op.library, op.cost);
    code_.write("{{ {}", names);
    if (!op.check.condition.empty())
      code_.fail_if(op.check.condition, op.check.reason, fmt::format("{}: {}", op.name, op.check.message));
    code_.write("{} = R({}); }}", result.code, op.expression);
    return known_.emplace(&node, result).first->second;
  }

  CuttingPause pause_;  // The stand-ins must never be evaluated.
  Code& code_;
  std::string_view name_;
  std::unordered_map<const Node*, Number> known_;
};

// On scalars the matrix operators are the element-wise ones.
std::string_view scalar_form(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> forms[] = {
      {"mtimes", "times"}, {"mrdivide", "rdivide"}, {"mldivide", "ldivide"}, {"mpower", "power"}};
  for (const auto& [matrix, scalar] : forms) name = name == matrix ? scalar : name;
  return name;
}

// Enough arithmetic on constants for exponents such as -1 and 1/2, and for tests of nargin.
std::optional<Number> folded(std::string_view name, std::span<const Term> arguments) {
  const auto is_plain = [](const Term& term) {
    const auto* number = std::get_if<Number>(&term);
    return number != nullptr && number->constant && number->constant->real() == number->constant->real() &&
           (number->type == ElementType::float64 || number->type == ElementType::logical);
  };
  if (arguments.empty() || arguments.size() > 2 || !std::ranges::all_of(arguments, is_plain)) return {};
  const double a = *known_value(arguments.front());
  const double b = *known_value(arguments.back());
  if (arguments.size() == 1) {
    if (name == "uminus") return literal(-a);
    return name == "not" ? std::optional(truth_literal(a == 0)) : std::nullopt;
  }
  for (const auto& [function, value] :
       {std::pair{"plus", a + b}, {"minus", a - b}, {"times", a * b}, {"rdivide", a / b}}) {
    if (name == function) return literal(value);
  }
  for (const auto& [function, value] : {std::pair{"eq", a == b},
                                        {"ne", a != b},
                                        {"lt", a < b},
                                        {"le", a <= b},
                                        {"gt", a > b},
                                        {"ge", a >= b}}) {
    if (name == function) return truth_literal(value);
  }
  return {};
}

// abs(z) <= 2 is the inner loop of every escape-time program, and squares nearly always decide it.
std::optional<Number> magnitude_comparison(Code& code, std::string_view name,
                                           std::span<const Term> arguments) {
  if (arguments.size() != 2 || (name != "lt" && name != "le" && name != "gt" && name != "ge")) return {};
  const auto* size = std::get_if<Number>(&arguments[0]);
  const double bound = known_value(arguments[1]).value_or(0);
  if (size == nullptr || size->magnitude_of.empty() || !(bound > 1e-15 && bound < 1e15)) return {};
  const Number result = code.variable(ElementType::logical);
  const Code::Label done = code.new_block();
  for (const bool within : {true, false}) {
    code.write("if (is_well_{}({}, {})) {{ {} = {}; goto block{}; }}", within ? "within" : "beyond",
               size->magnitude_of, literal(bound, size->type).code, result.code,
               within == name.starts_with('l'), done);
  }
  // Computed again here, so that the first abs is dead code.
  const Number exact = code.compute(size->type, fmt::format("magnitude({})", size->magnitude_of));
  code.write("{} = {};", result.code, call_table(code, name, {exact, arguments[1]}).code);
  code.jump(done);
  code.current = done;
  return result;
}

Terms call_on_stand_ins(Code& code, std::string_view name, std::span<const Term> arguments, int outputs) {
  if (const auto constant = folded(name, arguments)) return {*constant};
  if (const auto compared = magnitude_comparison(code, name, arguments)) return {*compared};
  if (const auto ordered = outputs <= 1 ? ordered_complex(code, name, arguments) : std::nullopt)
    return {*ordered};

  NodeWriter writer(code, name);
  std::vector<Value> stand_ins;
  for (const Term& operand : above_branch_cuts(code, name, arguments))
    stand_ins.push_back(writer.stand_in(operand));
  const auto values = writer.attempt([&] { return function_named(name)(stand_ins, outputs); });
  Terms results;
  for (std::size_t output = 0; output < values.size() && std::ssize(results) < std::max(outputs, 1); ++output)
    results.push_back(writer.term_of(values[output]));

  const auto* operand = name == "abs" ? std::get_if<Number>(&arguments[0]) : nullptr;
  if (operand != nullptr && is_complex(operand->type))
    std::get<Number>(results[0]).magnitude_of = operand->code;
  return results;
}

Number converted_value(Code& code, const Number& number, ElementType type) {
  const std::optional<double> value = known_value(number);
  if (value && type == ElementType::logical && !std::isnan(*value)) return truth_literal(*value != 0);
  if (value && type != ElementType::logical && std::abs(*value) < 0x1p53) return literal(*value, type);
  NodeWriter writer(code, class_name(type));
  const Value operand = writer.stand_in(number);
  return std::get<Number>(writer.term_of(writer.attempt([&] { return convert(to_array(operand), type); })));
}

}  // namespace

bool is_in_table(std::string_view name) {
  const auto found = function_table().find(scalar_form(name));
  return found != function_table().end() && found->second.reach == Reach::method;
}

Terms call_table(Code& code, std::string_view name, std::span<const Term> arguments, int outputs) {
  require_elementwise(code, name, arguments, outputs);
  Terms results = call_on_stand_ins(code, scalar_form(name), arguments, outputs);
  for (Term& result : results) {
    auto* number = std::get_if<Number>(&result);
    if (number == nullptr) continue;
    number->stays_complex = name == "complex";
    number->is_column = std::ranges::any_of(arguments, is_column);
  }
  return results;
}

Number call_elementwise_row(Code& code, const Binary& function, const Number& first, const Number& second) {
  NodeWriter writer(code, function.row.name);
  const Value left = writer.stand_in(first);
  const Value right = writer.stand_in(second);
  return std::get<Number>(
      writer.term_of(writer.attempt([&] { return function(as_operand(left), as_operand(right)); })));
}

Number call_table(Code& code, std::string_view name, std::initializer_list<Term> arguments) {
  return as_number(code, call_table(code, name, arguments, 1).at(0), "a result");
}

Number as_number(Code& code, const Term& term, std::string_view use) {
  if (const auto* number = std::get_if<Number>(&term)) return *number;
  const auto* text = std::get_if<std::string>(&term);
  if (text != nullptr && text->size() == 1) return literal(static_cast<unsigned char>(text->front()));
  code.refuse(fmt::format("{} as {}", describe(term), use));
}

Number converted(Code& code, const Number& number, ElementType type) {
  if (number.type == type) return number;
  Number result = converted_value(code, number, type);
  result.is_column = number.is_column;
  return result;
}

}  // namespace gpulab::translate
