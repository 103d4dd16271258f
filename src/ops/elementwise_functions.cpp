// Puts each element-wise row into the function table.
#include <algorithm>

#include "graph/node.hpp"
#include "ops/compose.hpp"
#include "ops/elementwise_forms.hpp"
#include "ops/libraries.hpp"
#include "ops/operation.hpp"
#include "ops/realness.hpp"

namespace gpulab {
namespace {

// These exponents are common enough, and so much cheaper, that they belong to a kernel's structure.
const ScalarOp* fixed_power(const Value& base, const Value& exponent) {
  static constexpr ScalarOp square = keeping_nan({"power", "a * a", Cost::cheap, &numbers_library});
  static constexpr ScalarOp cube = keeping_nan({"power", "a * a * a", Cost::cheap, &numbers_library});
  static constexpr ScalarOp reciprocal = keeping_nan({"power", "R(1) / a", Cost::division, &numbers_library});
  static constexpr ScalarOp root = keeping_nan({"power", "sqrt(a + R(0))", Cost::division, nullptr, needs_complex("a < 0")});
  const auto* scalar = std::get_if<Scalar>(&exponent);
  const ElementType type = type_of(base);
  if (scalar == nullptr || !is_float(type)) return nullptr;
  if (scalar->type() != ElementType::float64 && scalar->type() != real_of(type)) return nullptr;
  const double value = scalar->real();
  if (value == 0.5) return is_complex(type) ? nullptr : &root;
  return value == 2 ? &square : value == 3 ? &cube : value == -1 ? &reciprocal : nullptr;
}

void power(Call& call) {
  static const Operation& general = operation_named("power");
  const Value first = first_operand(general, call);
  const ScalarOp* op = fixed_power(first, call[1]);
  if (op == nullptr) return call.give(run(general, first, call[1]));
  const Array base = to_array(first);
  // The rows keep real what acts as real.
  if (may_be_real(base)) {
    const double exponent = std::get<Scalar>(call[1]).real();
    return call.give(exponent == -1 ? 1 / base : exponent == 2 ? base * base : base * base * base);
  }
  call.give(apply(*op, base.type(), base.shape(), {&base}));
}

// In abs(z) < r the root is seldom needed, and would cost more than the rest of an iteration.
Function comparing_by_squares(Function comparison) {
  static constexpr ScalarOp below{"abs", "magnitude_against<false>(a, b)", Cost::cheap, &numbers_library};
  static constexpr ScalarOp above{"abs", "magnitude_against<true>(a, b)", Cost::cheap, &numbers_library};
  comparison.body = [plain = comparison.body](Call& call) {
    static const Operation& magnitude = operation_named("abs");
    const auto* size = std::get_if<Array>(&call[0]);
    const auto* bound = std::get_if<Scalar>(&call[1]);
    const bool suits = call.size() == 2 && size != nullptr && size->node().kind == NodeKind::elementwise &&
                       (size->node().op == &magnitude.complex || size->node().op == &magnitude.maybe_real) &&
                       bound != nullptr &&
                       (bound->type() == ElementType::float64 || bound->type() == size->type()) &&
                       bound->real() > 1e-15 && bound->real() < 1e15;
    if (!suits) return plain(call);
    const Array values(size->node().input(0), size->shape());
    const Array reciprocal = to_array(number(1 / bound->real()), size->type());
    const ScalarOp& against = call.name.starts_with('l') ? below : above;
    call.give(
        elementwise(call.name, apply(against, size->type(), size->shape(), {&values, &reciprocal}), *bound));
  };
  return comparison;
}

// Forms with more arguments or outputs than a row has are left to the host.
Function function_for(const Operation& operation) {
  // As in plus(terms{:}).
  constexpr std::string_view chaining[] = {"plus", "times", "and", "or", "xor", "hypot"};
  const bool chains = std::ranges::count(chaining, operation.row.name) > 0;
  const auto body = [&operation, chains](Call& call) {
    const std::size_t arity = operation.row.arity;
    if ((call.size() > arity && !chains) || call.outputs > 1)
      decline(fmt::format("{} arguments and {} outputs", call.size(), call.outputs));
    Array result =
        arity == 1 ? run(operation, first_operand(operation, call)) : run(operation, call[0], call[1]);
    for (const Value& next : call.arguments.subspan(arity)) result = run(operation, result, next);
    call.give(std::move(result));
  };
  constexpr std::string_view operators[] = {"plus", "minus", "times", "rdivide", "ldivide",
                                            "eq",   "ne",    "and",   "or"};
  const std::string_view name = operation.row.name;
  const Reach reach = operation.is_helper ? Reach::internal : Reach::method;
  const Function function{name, operation.row.arity, any_number, body, reach, 2};
  constexpr std::string_view comparisons[] = {"lt", "le", "gt", "ge"};
  if (std::ranges::count(comparisons, name) > 0)
    return taking_codes(ordering(comparing_by_squares(function)));
  return std::ranges::count(operators, name) > 0 ? taking_codes(function) : function;
}

std::vector<Function> functions() {
  // The first entry of a name wins, so these wrap their rows.
  std::vector<Function> list = elementwise_forms();
  list.push_back(taking_codes({"power", 2, 2, power}));
  for (const Row& row : elementwise_rows()) list.push_back(function_for(operation_named(row.name)));
  return list;
}

const Family family(functions());

}  // namespace
}  // namespace gpulab
