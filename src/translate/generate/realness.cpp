#include "translate/generate/realness.hpp"

#include <cmath>
#include <numbers>

#include "core/dialect.hpp"
#include "core/name_list.hpp"
#include "runtime/written_kernel.hpp"
#include "translate/generate/columns.hpp"
#include "translate/generate/table_calls.hpp"

namespace gpulab::translate {
namespace {

Number either(Code& code, const Number& condition, const Number& chosen, const Number& otherwise) {
  Number result =
      code.compute(otherwise.type, fmt::format("{} ? {} : {}", condition.code,
                                               converted(code, chosen, otherwise.type).code, otherwise.code));
  result.is_column = otherwise.is_column;
  return result;
}

// Octave goes by magnitude and then by angle. It takes -pi for pi, and the angle of any real number for 0.
Number compared_in_octave(Code& code, std::string_view name, const Number& first, const Number& second) {
  const auto angle_of = [&](const Number& number) {
    const Number angle = call_table(code, "angle", {number});
    const Number on_cut = call_table(code, "eq", {angle, literal(-std::numbers::pi)});
    return either(code, acts_as_real(code, number), literal(0),
                  either(code, on_cut, literal(std::numbers::pi), angle));
  };
  const Number left = call_table(code, "abs", {first});
  const Number right = call_table(code, "abs", {second});
  const Number tied = call_table(code, "eq", {left, right});
  const Number first_angle = angle_of(first);
  const Number by_angle = call_table(code, name, {first_angle, angle_of(second)});
  return either(code, tied, by_angle, call_table(code, name, {left, right}));
}

}  // namespace

Number acts_as_real(Code& code, const Number& number) {
  if (!is_complex(number.type) || number.stays_complex) return truth_literal(!is_complex(number.type));
  refuse_column(code, number, "a value that may be real or complex");
  if (number.constant) return truth_literal(number.constant->imaginary() == 0);
  return code.compute(ElementType::logical, number.code + ".im == 0");
}

std::optional<Number> ordered_complex(Code& code, std::string_view name, std::span<const Term> arguments) {
  const bool selects = list_has("max min", name);
  if (arguments.size() != 2 || (!selects && !list_has("lt le gt ge", name))) return {};
  const auto* first = std::get_if<Number>(&arguments[0]);
  const auto* second = std::get_if<Number>(&arguments[1]);
  if (first == nullptr || second == nullptr || (!is_complex(first->type) && !is_complex(second->type)))
    return {};
  const auto real_part = [&](const Number& number) {
    return is_complex(number.type) ? call_table(code, "real", {number}) : number;
  };
  const Number of_reals = call_table(code, name, {real_part(*first), real_part(*second)});
  if (!selects && !in_octave()) return of_reals;
  Number of_complex =
      selects ? call_elementwise_row(code, name == "max" ? op::larger : op::smaller, *first, *second)
              : compared_in_octave(code, name, *first, *second);
  of_complex.is_column = of_reals.is_column;
  const Number are_real = call_table(code, "and", {acts_as_real(code, *first), acts_as_real(code, *second)});
  return either(code, are_real, of_reals, of_complex);
}

Terms above_branch_cuts(Code& code, std::string_view name, std::span<const Term> arguments) {
  Terms operands(arguments.begin(), arguments.end());
  auto* number = operands.empty() ? nullptr : std::get_if<Number>(&operands.front());
  if (number == nullptr || !is_complex(number->type) || number->stays_complex || number->is_column)
    return operands;
  const double exponent = known_value(operands.back()).value_or(0.5);
  if (list_has("angle arg sqrt log log2 log10 log1p asin acos asec acsc acosh atanh", name) ||
      (name == "power" && exponent != std::floor(exponent))) {
    *number = code.compute(number->type, fmt::format("{0}({1}.re, {1}.im == 0 ? 0 : {1}.im)",
                                                     device_type_name(number->type), number->code));
  }
  return operands;
}

}  // namespace gpulab::translate
