#include "translate/generate/columns.hpp"

#include <algorithm>

#include "array/elementwise.hpp"
#include "core/name_list.hpp"
#include "translate/generate/lookup_tables.hpp"

namespace gpulab::translate {
namespace {

[[noreturn]] void refuse_call(Code& code, std::string_view name) {
  code.refuse(fmt::format("{}, which is not element-wise here, where bsxfun passes whole columns", name));
}

bool is_elementwise(std::string_view name, std::span<const Term> arguments, int outputs) {
  const auto column = [&](std::size_t index) {
    return index < arguments.size() && is_column(arguments[index]);
  };
  if (name == "mtimes") return !column(0) || !column(1);
  if (name == "mrdivide") return !column(1);
  if (name == "mldivide") return !column(0);
  if (list_has("max min", name)) return arguments.size() == 2 && outputs <= 1;
  if (list_has("merge ifelse", name)) return column(0) || column(1) == column(2);
  if (list_has("besselj bessely besseli besselk besselh airy gammainc betainc expint ellipke", name))
    return true;
  if (name == "psi") return arguments.size() == 1 || !column(0);
  return list_has("complex pow2", name) || type_of_class(name) ||
         std::ranges::count(elementwise_rows(), name, &Row::name) > 0;
}

bool is_size_of_column(const Term& term) {
  return std::holds_alternative<LookupTable>(term) && is_column(term);
}

}  // namespace

bool is_column(const Term& term) {
  if (const auto* table = std::get_if<LookupTable>(&term)) return table->is_size_of_column;
  const auto* number = std::get_if<Number>(&term);
  return number != nullptr && number->is_column;
}

void refuse_column(Code& code, const Term& term, std::string_view use) {
  if (is_column(term)) code.refuse(fmt::format("a whole column, which bsxfun passes, as {}", use));
}

void require_elementwise(Code& code, std::string_view name, std::span<const Term> arguments, int outputs) {
  if (std::ranges::any_of(arguments, is_column) && !is_elementwise(name, arguments, outputs))
    refuse_call(code, name);
}

Terms call_among_columns(const Intrinsic& intrinsic, const IntrinsicCall& call) {
  const auto& [code, name, arguments, outputs] = call;
  if (!arguments.empty() && is_size_of_column(arguments[0]) &&
      list_has("zeros ones true false Inf inf NaN nan rand randn", name)) {
    Terms made = intrinsic.body({code, name, arguments.subspan(1), outputs});
    std::get<Number>(made.front()).is_column = true;
    return made;
  }
  // The host would draw one number for a whole column.
  if (name.starts_with("rand") || std::ranges::any_of(arguments, is_size_of_column)) refuse_call(code, name);
  if (std::ranges::none_of(arguments, is_column)) return intrinsic.body(call);
  if (name == "size" && arguments.size() == 1 && outputs <= 1) {
    LookupTable size = as_table(code, literal(1), "a size");
    size.is_size_of_column = true;
    return {size};
  }
  if (name == "isscalar" && arguments.size() == 1) return {truth_literal(false)};
  if (name == "size_equal" && std::ranges::all_of(arguments, is_column)) return {truth_literal(true)};
  if (list_has("any all isequal size_equal", name)) refuse_call(code, name);
  return intrinsic.body(call);
}

}  // namespace gpulab::translate
