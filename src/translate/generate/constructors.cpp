// Constants, conversions and random numbers.
#include <algorithm>
#include <limits>
#include <numbers>

#include "runtime/written_kernel.hpp"
#include "translate/generate/columns.hpp"
#include "translate/generate/table_calls.hpp"

namespace gpulab::translate {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

bool is_word(const Term& term, std::string_view text) { return term == Term(std::string(text)); }

bool asks_for_one(const Term& size) {
  const auto* table = std::get_if<LookupTable>(&size);
  if (is_column(size)) return false;
  if (table == nullptr) return known_value(size) == 1;
  return !table->elements.empty() &&
         std::ranges::all_of(table->elements, [](const Number& extent) { return known_value(extent) == 1; });
}

// Sizes that are all 1, then a class or 'like' and a prototype.
ElementType requested_type(const IntrinsicCall& call, std::span<const Term> arguments, ElementType usual) {
  while (!arguments.empty() && asks_for_one(arguments.front())) arguments = arguments.subspan(1);
  if (!arguments.empty() && is_word(arguments.back(), "gpuArray"))
    arguments = arguments.first(arguments.size() - 1);
  if (arguments.empty()) return usual;
  const auto* word = std::get_if<std::string>(&arguments.front());
  if (word == nullptr) call.code.refuse(fmt::format("{} of a size other than 1x1", call.name));
  const auto type = arguments.size() == 1                      ? type_of_class(*word)
                    : arguments.size() == 2 && *word == "like" ? type_of(arguments[1])
                                                               : std::nullopt;
  if (!type) call.refuse();
  return *type;
}

ElementType requested_float(const IntrinsicCall& call) {
  const ElementType type = requested_type(call, call.arguments, ElementType::float64);
  if (!is_float(type)) call.refuse();
  return type;
}

Terms zero_or_one(const IntrinsicCall& call) {
  const bool is_logical = call.name == "true" || call.name == "false";
  const ElementType type =
      requested_type(call, call.arguments, is_logical ? ElementType::logical : ElementType::float64);
  if (is_logical && type != ElementType::logical) call.refuse();
  return {literal(call.name == "true" || call.name == "ones" ? 1 : 0, type)};
}

template <class T>
double constant_named(std::string_view name) {
  using Limits = std::numeric_limits<T>;
  const std::pair<std::string_view, double> constants[] = {
      {"pi", std::numbers::pi},   {"e", std::numbers::e},
      {"Inf", infinity},          {"inf", infinity},
      {"eps", Limits::epsilon()}, {"realmax", Limits::max()},
      {"realmin", Limits::min()}, {"flintmax", 2 / Limits::epsilon()}};
  const auto* found = std::ranges::find(constants, name, [](const auto& constant) { return constant.first; });
  return found != std::end(constants) ? found->second : std::numeric_limits<double>::quiet_NaN();
}

Terms float_constant(const IntrinsicCall& call) {
  const auto own = call.arguments.size() == 1 ? type_of(call.arguments[0]) : std::nullopt;
  if (own && call.name == "eps") return call_table(call.code, call.name, call.arguments, call.outputs);
  const ElementType type =
      own && is_float(*own) && call.name == "flintmax" ? real_of(*own) : requested_float(call);
  return {
      literal(is_single(type) ? constant_named<float>(call.name) : constant_named<double>(call.name), type)};
}

Terms imaginary_unit(const IntrinsicCall& call) {
  return {literal(Scalar::of(complex_of(requested_float(call)), 0, 1))};
}

Terms integer_limit(const IntrinsicCall& call) {
  const auto own = call.arguments.size() == 1 ? type_of(call.arguments[0]) : std::nullopt;
  const ElementType type = own ? *own : requested_type(call, call.arguments, ElementType::int32);
  if (!is_integer(type)) call.refuse();
  return {literal(call.name == "intmax" ? infinity : -infinity, type)};
}

Terms cast(const IntrinsicCall& call) {
  if (call.arguments.size() < 2 || !std::holds_alternative<std::string>(call.arguments[1])) call.refuse();
  const Number value = as_number(call.code, call.arguments[0], "an argument of cast");
  const ElementType type = requested_type(call, call.arguments.subspan(1), value.type);
  const Number result = call_table(call.code, class_name(type), {value});
  return {is_complex(type) ? converted(call.code, result, type) : result};
}

Terms same_value(const IntrinsicCall& call) {
  if (call.arguments.size() != 1) call.refuse();
  return {call.arguments[0]};
}

Number draw(Code& code, std::string_view distribution, ElementType type) {
  return code.compute(type, fmt::format("random_{0}<{1}>({2}.take(), {2}.seed)", distribution,
                                        device_type_name(type), code.draws()));
}

Terms random_float(const IntrinsicCall& call) {
  const ElementType type = requested_float(call);
  if (is_complex(type)) call.refuse();
  return {draw(call.code, call.name == "rand" ? "uniform" : "normal", type)};
}

Terms random_whole(const IntrinsicCall& call) {
  if (call.arguments.empty()) call.refuse();
  const auto* pair = std::get_if<LookupTable>(&call.arguments[0]);
  const auto type = type_of(call.arguments[0]);
  if (!type || is_complex(*type) || (pair != nullptr && pair->elements.size() != 2)) call.refuse();
  Code& code = call.code;
  const auto bound = [&](const Term& term) {
    return converted(code, std::get<Number>(term), ElementType::float64).code;
  };
  const std::string low = bound(pair != nullptr ? pair->elements[0] : literal(1));
  const std::string high = bound(pair != nullptr ? pair->elements[1] : call.arguments[0]);
  code.fail_if(
      fmt::format("!({0} <= {1} && {1} - {0} < 0x1p52 && {0} == floor({0}) && {1} == floor({1}))", low, high),
      "call:badArgument", "randi: the bounds must be whole numbers, in order, and less than 2^52 apart");
  const Number fraction = draw(code, "uniform", ElementType::float64);
  const Number value = code.compute(
      ElementType::float64, fmt::format("{0} + floor({2} * ({1} - {0} + 1))", low, high, fraction.code));
  return {converted(code, value, requested_type(call, call.arguments.subspan(1), ElementType::float64))};
}

constexpr Intrinsic all_constructors[] = {
    {"zeros ones true false", zero_or_one},
    {"pi e Inf inf NaN nan eps realmax realmin flintmax", float_constant},
    {"i j I J", imaginary_unit},
    {"intmax intmin", integer_limit},
    {"cast", cast},
    {"gather gpuArray", same_value},
    {"rand randn", random_float},
    {"randi", random_whole},
};

}  // namespace

std::span<const Intrinsic> constructors() { return all_constructors; }

}  // namespace gpulab::translate
