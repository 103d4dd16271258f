#include "ops/elementwise.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "ops/compose.hpp"
#include "ops/convert.hpp"
#include "ops/libraries.hpp"
#include "ops/operation.hpp"
#include "ops/realness.hpp"
#include "ops/reduce.hpp"
#include "trace/origin.hpp"

namespace gpulab {
namespace {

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

// Rows that can make an ordinary number of NaN.
constexpr std::string_view losing_nan[] = {"larger", "smaller", "imag", "angle", "arg", "exponent", "nextpow2"};

// Rows with no complex formula, for which the host has one.
constexpr std::string_view complex_on_host_alone[] = {"erf", "erfc", "erfcx"};

bool is_whole_exponent(const Row& row, const Value& value) {
  const auto* scalar = std::get_if<Scalar>(&value);
  return row.name == "power" && scalar != nullptr && scalar->imaginary() == 0 &&
         scalar->real() == std::floor(scalar->real());
}

// A host would use the real formula for an array that acts as real. Where the complex one strays from it, as
// in 0 * Inf, such an array would stop acting so.
std::string staying_real(const Row& row) {
  if (row.name == "times") return "product<true>(a, b)";
  if (row.name == "imag") return "a.im + 0";
  if (row.complex.starts_with("atan2"))
    return fmt::format("a.re != a.re && a.im == 0 ? [](R a) {{ return R({}); }}(a.re) : {}", row.real,
                       row.complex);
  const bool may_stray = row.rule == TypeRule::same && !row.complex.empty() && row.name != "exp" &&
                         (row.cost != Cost::cheap || row.name == "sign");
  if (!may_stray) return std::string(row.complex);
  const std::string_view outside = row.real_needs_complex_if.empty() ? "false" : row.real_needs_complex_if;
  return fmt::format(
      "staying_real(R({}), a, {}, [](decltype(R::re) a, decltype(R::re) b) {{ return !({}); }}, "
      "[](decltype(R::re) a, decltype(R::re) b) {{ return {}; }})",
      row.complex, row.arity == 2 ? "b" : "a", outside, row.real);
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

// What becomes of operands that may be real. A function of one operand passes it twice.
std::array<Value, 2> as_operands(const Operation& operation, const Value& first, const Value& second) {
  std::array operands = {first, second};
  const Row& row = operation.row;
  const bool meets_integer =
      !row.integer.empty() && (is_integer(type_of(first)) || is_integer(type_of(second)));
  const bool lacks_device_code = std::ranges::count(complex_on_host_alone, row.name) > 0;
  if (meets_integer || (row.complex.empty() && row.rule != TypeRule::logic && !lacks_device_code)) {
    for (Value& operand : operands) {
      if (may_be_real(operand)) operand = checked_real_part(std::get<Array>(operand));
    }
  } else if (operation.has_cut() && may_be_real(first) && !is_whole_exponent(row, second)) {
    const auto& array = std::get<Array>(first);
    operands[0] = real_if(acts_as_real(array), array);
  }
  return operands;
}

Array record(const Operation& operation, const Value& first, const Value& second, bool may_stay_real) {
  Signature signature = signature_for(operation, type_of(first), type_of(second));
  if (may_stay_real && signature.op == &operation.complex) signature.op = &operation.maybe_real;
  if (operation.row.arity == 1) {
    const Array a = to_array(first, signature.operands[0]);
    return apply(*signature.op, signature.result, a.shape(), {&a});
  }
  const Shape shape = expanded_shape(operation.name_for_user(), shape_of(first), shape_of(second));
  const Array a = to_array(first, signature.operands[0]);
  const Array b = to_array(second, signature.operands[1]);
  return apply(*signature.op, signature.result, shape, {&a, &b});
}

// The user cannot put complex(x) into the host's own functions, so there the device is asked whether the host
// would give a complex result.
bool turns_complex_in_library(const Operation& operation, const Call& call) {
  if (operation.row.real_needs_complex_if.empty() || !trace::is_in_library()) return false;
  const Value& last = call[std::min(operation.row.arity, call.size()) - 1];
  const Signature signature = signature_for(operation, type_of(call[0]), type_of(last));
  if (signature.op != &operation.real || is_whole_exponent(operation.row, last)) return false;
  const Shape shape = expanded_shape(call.name, shape_of(call[0]), shape_of(last));
  const Array a = to_array(call[0], signature.operands[0]);
  const Array b = to_array(last, signature.operands[1]);
  return shape.count() > 0 && !is_true(!apply(operation.leaves_reals, ElementType::logical, shape, {&a, &b}));
}

}  // namespace

Operation::Operation(const Row& definition)
    : row(definition),
      is_helper(std::ranges::count(helpers, row.name) > 0),
      maybe_real_expression(staying_real(row)),
      real{row.name, row.real, row.cost, library_for(row.real, check_of(row).condition), check_of(row)},
      complex{row.name, row.complex, row.cost, library_for(row.complex)},
      maybe_real{row.name, maybe_real_expression, row.cost, library_for(maybe_real_expression)},
      integer{row.name, row.integer, row.cost,
              row.integer.starts_with("special_") ? &special_library : &integers_library},
      leaves_reals{row.name, row.real_needs_complex_if, Cost::cheap, real.library} {
  real.keeps_nan = complex.keeps_nan = maybe_real.keeps_nan = std::ranges::count(losing_nan, row.name) == 0;
}

const Operation& operation_named(std::string_view name) {
  static const auto operations = [] {
    std::map<std::string_view, Operation> all;
    for (const Row& row : elementwise_rows()) all.emplace(row.name, row);
    for (const Row& row : octave_rows()) all.at(row.name).octaves = std::make_unique<Operation>(row);
    return all;
  }();
  return operations.at(name);
}

Array run(const Operation& any_hosts, const Value& first, const Value& second) {
  const Operation& operation = any_hosts.for_host();
  if (!may_be_real(first) && !may_be_real(second)) return record(operation, first, second, false);
  const bool may_stay_real = !is_surely_complex(first) && !is_surely_complex(second);
  const auto [a, b] = as_operands(operation, first, second);
  return record(operation, a, operation.row.arity == 1 ? a : b, may_stay_real);
}

Value first_operand(const Operation& operation, const Call& call) {
  if (!turns_complex_in_library(operation, call)) return call[0];
  if (operation.row.complex.empty()) decline("a complex result");
  return to_array(call[0], complex_of(type_of(call[0])));
}

Array elementwise(std::string_view name, const Value& operand) { return run(operation_named(name), operand); }

Array elementwise(const Call& call) {
  const Operation& operation = operation_named(call.name);
  return run(operation, first_operand(operation, call));
}

Array elementwise(std::string_view name, const Value& first, const Value& second) {
  return run(operation_named(name), first, second);
}

Array where(const Array& condition, const Array& chosen, const Array& otherwise) {
  static constexpr ScalarOp choice = keeping_nan({"where", "a ? b : c"});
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
