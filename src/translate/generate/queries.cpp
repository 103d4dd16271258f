// Questions about classes, sizes and text. Most answers are constants, so a branch on one costs nothing.
#include <algorithm>
#include <cmath>

#include "core/name_list.hpp"
#include "translate/generate/intrinsics.hpp"
#include "translate/generate/lookup_tables.hpp"
#include "translate/generate/realness.hpp"
#include "translate/generate/table_calls.hpp"

namespace gpulab::translate {
namespace {

const Term& first_of(const IntrinsicCall& call, std::size_t count) {
  if (call.arguments.size() != count) call.refuse();
  return call.arguments.front();
}

std::string class_of(const Term& term) {
  if (const auto type = type_of(term)) return std::string(class_name(*type));
  return std::holds_alternative<std::string>(term) ? "char"
         : std::holds_alternative<Structure>(term) ? "struct"
                                                   : "function_handle";
}

bool is_a(const Term& term, std::string_view kind) {
  const auto type = type_of(term);
  if (kind == "numeric") return type && *type != ElementType::logical;
  if (kind == "float") return type && is_float(*type);
  if (kind == "integer") return type && is_integer(*type);
  return class_of(term) == kind;
}

Terms class_query(const IntrinsicCall& call) { return {class_of(first_of(call, 1))}; }

Terms isa(const IntrinsicCall& call) {
  const Term& value = first_of(call, 2);
  const auto* kind = std::get_if<std::string>(&call.arguments[1]);
  if (kind == nullptr) call.refuse();
  return {truth_literal(is_a(value, *kind))};
}

Terms is_of_class(const IntrinsicCall& call) {
  return {truth_literal(is_a(first_of(call, 1), call.name == "isbool" ? "logical" : call.name.substr(2)))};
}

Terms complexity(const IntrinsicCall& call) {
  const auto type = type_of(first_of(call, 1));
  const auto* number = std::get_if<Number>(&call.arguments.front());
  if (!type || (number == nullptr && is_complex(*type))) call.refuse();
  const Number is_real = number != nullptr ? acts_as_real(call.code, *number) : truth_literal(true);
  return {call.name == "isreal" ? is_real : call_table(call.code, "not", {is_real})};
}

Terms measure(const IntrinsicCall& call) {
  Code& code = call.code;
  const std::vector<Number> extents = extents_of(code, first_of(call, 1));
  const auto as_double = [&](const Number& extent) { return converted(code, extent, ElementType::float64); };
  if (call.name == "ndims") return {literal(static_cast<double>(extents.size()))};
  if (call.name == "rows" || call.name == "columns") return {as_double(extents[call.name == "rows" ? 0 : 1])};
  const Number count = as_double(extent_seen(code, extents, 0, 1));
  if (call.name == "isempty") return {call_table(code, "eq", {count, literal(0)})};
  if (call.name == "isscalar") return {call_table(code, "eq", {count, literal(1)})};
  if (call.name == "numel" || count.constant) return {count};
  Number longest = literal(0);
  for (const Number& extent : extents) longest = call_table(code, "max", {longest, as_double(extent)});
  return {call_table(code, "min", {longest, count})};
}

Terms size(const IntrinsicCall& call) {
  Code& code = call.code;
  const std::vector<Number> extents = extents_of(code, first_of(call, call.arguments.size() == 2 ? 2 : 1));
  const auto seen = [&](std::size_t position, std::size_t count) {
    return converted(code, extent_seen(code, extents, position, count), ElementType::float64);
  };
  if (call.arguments.size() == 2) {
    const double dimension = known_value(call.arguments[1]).value_or(0);
    if (!(dimension >= 1 && dimension < 0x1p31) || dimension != std::floor(dimension)) call.refuse();
    return {seen(static_cast<std::size_t>(dimension) - 1, 0)};
  }
  const std::size_t count = call.outputs > 1 ? call.outputs : extents.size();
  Terms sizes;
  for (std::size_t position = 0; position < count; ++position) sizes.emplace_back(seen(position, count));
  return call.outputs > 1 ? sizes : Terms{row_of(code, sizes)};
}

Terms equality(const IntrinsicCall& call) {
  const Term& first = first_of(call, 2);
  const Term& second = call.arguments[1];
  const auto both_are = [&]<class Kind>(std::type_identity<Kind>) {
    return std::holds_alternative<Kind>(first) && std::holds_alternative<Kind>(second);
  };
  if (both_are(std::type_identity<std::string>())) return {truth_literal(first == second)};
  if (call.name == "strcmp") return {truth_literal(false)};
  if (!both_are(std::type_identity<Number>())) call.refuse();
  return call_table(call.code, "eq", call.arguments, 1);
}

// `any` passes over NaN.
Terms is_nonzero(const IntrinsicCall& call) {
  Code& code = call.code;
  const Number value = as_number(code, first_of(call, 1), fmt::format("an argument of {}", call.name));
  const Number nonzero = call_table(code, "ne", {value, literal(0)});
  if (call.name == "all" || !is_float(value.type)) return {nonzero};
  return {call_table(code, "and", {nonzero, call_table(code, "eq", {value, value})})};
}

Terms have_one_size(const IntrinsicCall& call) {
  if (!std::ranges::all_of(call.arguments,
                           [](const Term& term) { return std::holds_alternative<Number>(term); }))
    call.refuse();
  return {truth_literal(true)};
}

constexpr Intrinsic all_queries[] = {
    {"class classUnderlying underlyingType", class_query},
    {"isa", isa},
    {"isnumeric isfloat isinteger islogical isbool ischar isstruct", is_of_class},
    {"isreal iscomplex", complexity},
    {"numel length ndims rows columns isempty isscalar", measure},
    {"size", size},
    {"strcmp isequal", equality},
    {"any all", is_nonzero},
    {"size_equal", have_one_size},
};

}  // namespace

std::span<const Intrinsic> queries() { return all_queries; }

const Intrinsic* intrinsic_named(std::string_view name) {
  for (const auto list : {constructors(), queries()}) {
    for (const Intrinsic& intrinsic : list) {
      if (list_has(intrinsic.names, name)) return &intrinsic;
    }
  }
  return nullptr;
}

std::optional<ElementType> type_of(const Term& term) {
  if (const auto* number = std::get_if<Number>(&term)) return number->type;
  if (const auto* table = std::get_if<LookupTable>(&term)) return table->type;
  return std::nullopt;
}

}  // namespace gpulab::translate
