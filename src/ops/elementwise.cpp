#include "ops/elementwise.hpp"

#include <algorithm>
#include <map>

#include "ops/arguments.hpp"
#include "ops/convert.hpp"
#include "ops/elementwise_forms.hpp"
#include "ops/libraries.hpp"
#include "trace/origin.hpp"

namespace gpulab {
namespace {

constexpr Check needs_complex(std::string_view condition) {
  return {condition, "value:needsComplex",
          "the result is complex for some of these real elements. Use complex(x) as the argument"};
}

// A prefix says which file of device code defines a function.
const DeviceLibrary* library_for(std::string_view expression, std::string_view condition = {}) {
  const auto calls = [&](std::string_view prefix) {
    return expression.find(prefix) != std::string_view::npos ||
           condition.find(prefix) != std::string_view::npos;
  };
  return calls("complex_") ? &complex_math_library : calls("special_") ? &special_library : &numbers_library;
}

Check check_of(const Row& row) {
  return row.domain.condition.empty() ? needs_complex(row.real_needs_complex_if) : row.domain;
}

// Rows that serve other functions, and that users cannot call.
constexpr std::string_view helpers[] = {"larger",   "smaller", "pair",        "fraction",
                                        "exponent", "scaled",  "divide_down", "divide_up"};

struct Operation {
  explicit Operation(const Row& definition)
      : row(definition),
        real{row.name, row.real, row.cost, library_for(row.real, check_of(row).condition), check_of(row)},
        complex{row.name, row.complex, row.cost, library_for(row.complex)},
        integer{row.name, row.integer, row.cost,
                row.integer.starts_with("special_") ? &special_library : &integers_library} {}

  std::string_view name_for_user() const { return is_helper ? trace::current_call.operation : row.name; }

  const Row& row;
  bool is_helper = std::ranges::count(helpers, row.name) > 0;
  ScalarOp real, complex, integer;
};

const Operation& operation_named(std::string_view name) {
  static const auto operations = [] {
    std::map<std::string_view, Operation> all;
    for (const Row& row : elementwise_rows()) all.emplace(row.name, row);
    return all;
  }();
  return operations.at(name);
}

struct Signature {
  const ScalarOp* op;
  std::array<ElementType, 2> operands;
  ElementType result;
};

Signature integer_signature(const Operation& operation, ElementType first, ElementType second) {
  const Row& row = operation.row;
  const bool mixed = is_integer(first) && is_integer(second) && first != second;
  if (is_complex(first) || is_complex(second) || (mixed && row.rule != TypeRule::predicate)) {
    fail("type:mismatch", "{}: cannot combine {} with {}. Convert one to the other's class",
         operation.name_for_user(), describe(first), describe(second));
  }
  const ElementType common = is_integer(first) ? first : second;
  const auto operand = [&](ElementType type) {
    return is_integer(type) ? type : is_float(type) ? ElementType::float64 : common;
  };
  return {&operation.integer,
          {operand(first), operand(second)},
          row.rule == TypeRule::predicate ? ElementType::logical : common};
}

// A function of one operand passes its type twice.
Signature signature_for(const Operation& operation, ElementType first, ElementType second) {
  const Row& row = operation.row;
  constexpr auto logical = ElementType::logical;
  const bool stays_logical =
      first == logical && second == logical &&
      (row.rule == TypeRule::selection || (row.rule == TypeRule::predicate && row.arity == 2));
  if (row.rule == TypeRule::logic || stays_logical) return {&operation.real, {logical, logical}, logical};
  if ((is_integer(first) || is_integer(second)) && !row.integer.empty())
    return integer_signature(operation, first, second);

  const bool complex = is_complex(first) || is_complex(second);
  if (complex && row.complex.empty()) decline("complex values");
  const ElementType real =
      is_single(first) || is_single(second) ? ElementType::float32 : ElementType::float64;
  const auto operand = [&](ElementType type) { return is_complex(type) ? complex_of(real) : real; };
  const bool gives_complex =
      row.rule == TypeRule::complex_valued || (complex && row.rule != TypeRule::real_valued);
  const ElementType result = row.rule == TypeRule::predicate ? logical
                             : gives_complex                 ? complex_of(real)
                                                             : real;
  return {complex ? &operation.complex : &operation.real, {operand(first), operand(second)}, result};
}

Array run(const Operation& operation, const Value& operand) {
  const Signature signature = signature_for(operation, type_of(operand), type_of(operand));
  const Array a = to_array(operand, signature.operands[0]);
  return apply(*signature.op, signature.result, a.shape(), {&a});
}

Array run(const Operation& operation, const Value& first, const Value& second) {
  const Signature signature = signature_for(operation, type_of(first), type_of(second));
  const Shape shape = expanded_shape(operation.name_for_user(), shape_of(first), shape_of(second));
  const Array a = to_array(first, signature.operands[0]);
  const Array b = to_array(second, signature.operands[1]);
  return apply(*signature.op, signature.result, shape, {&a, &b});
}

// These exponents are common enough, and so much cheaper, that they belong to a kernel's structure.
const ScalarOp* fixed_power(const Value& base, const Value& exponent) {
  static constexpr ScalarOp square{"power", "a * a", Cost::cheap, &numbers_library};
  static constexpr ScalarOp cube{"power", "a * a * a", Cost::cheap, &numbers_library};
  static constexpr ScalarOp reciprocal{"power", "R(1) / a", Cost::division, &numbers_library};
  static constexpr ScalarOp root{"power", "sqrt(a + R(0))", Cost::division, nullptr, needs_complex("a < 0")};
  const auto* scalar = std::get_if<Scalar>(&exponent);
  const ElementType type = type_of(base);
  if (scalar == nullptr || !is_float(type)) return nullptr;
  if (scalar->type() != ElementType::float64 && scalar->type() != real_of(type)) return nullptr;
  const double value = scalar->real();
  if (value == 0.5) return is_complex(type) ? nullptr : &root;
  return value == 2 ? &square : value == 3 ? &cube : value == -1 ? &reciprocal : nullptr;
}

void power(Call& call) {
  const ScalarOp* op = fixed_power(call[0], call[1]);
  if (op == nullptr) return call.give(elementwise("power", call[0], call[1]));
  const Array base = to_array(call[0]);
  call.give(apply(*op, base.type(), base.shape(), {&base}));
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
    Array result = arity == 1 ? run(operation, call[0]) : run(operation, call[0], call[1]);
    for (const Value& next : call.arguments.subspan(arity)) result = run(operation, result, next);
    call.give(std::move(result));
  };
  constexpr std::string_view operators[] = {"plus", "minus", "times", "rdivide", "ldivide", "eq", "ne",
                                            "lt",   "le",    "gt",    "ge",      "and",     "or"};
  const std::string_view name = operation.row.name;
  const Reach reach = operation.is_helper ? Reach::internal : Reach::method;
  const Function function{name, operation.row.arity, any_number, body, reach, 2};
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

Array elementwise(std::string_view name, const Value& operand) { return run(operation_named(name), operand); }

Array elementwise(std::string_view name, const Value& first, const Value& second) {
  return run(operation_named(name), first, second);
}

Array where(const Array& condition, const Array& chosen, const Array& otherwise) {
  static constexpr ScalarOp choice{"where", "a ? b : c"};
  const Shape shape =
      expanded_shape("where", expanded_shape("where", condition.shape(), chosen.shape()), otherwise.shape());
  return apply(choice, chosen.type(), shape, {&condition, &chosen, &otherwise});
}

Shape expanded_shape(std::string_view name, const Shape& first, const Shape& second) {
  if (second.is_scalar() || first == second) return first;
  if (first.is_scalar()) return second;
  Extents extents(std::max(first.rank(), second.rank()));
  for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
    const std::int64_t one = first[dimension];
    const std::int64_t other = second[dimension];
    if (one != other && one != 1 && other != 1) {
      fail("size:mismatch", "{}: sizes must agree, or be 1, in each dimension; got {} and {}", name,
           to_string(first), to_string(second));
    }
    extents[dimension] = one == 1 ? other : one;
  }
  return Shape(std::move(extents));
}

}  // namespace gpulab
