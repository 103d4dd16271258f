#include "builtins/elementwise.hpp"

#include <algorithm>

#include "array/cheaper_formulas.hpp"
#include "array/elementwise.hpp"
#include "array/elementwise_rows.hpp"
#include "builtins/realness.hpp"
#include "trace/origin.hpp"

namespace gpulab {
namespace {

bool is_among(const Row& row, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, row.name) > 0;
}

// Forms with more arguments or outputs than a row has are left to the host.
void require_form(const Call& call, std::size_t most_arguments) {
  if (call.size() > most_arguments || call.outputs > 1)
    decline(fmt::format("{} arguments and {} outputs", call.size(), call.outputs));
}

Function unary(const Row& row) {
  const auto body = [&row](Call& call) {
    require_form(call, 1);
    call.give(Unary{row}(first_operand(row, call)));
  };
  return {row.name, 1, any_number, body, is_helper(row) ? Reach::internal : Reach::method, 2};
}

Function binary(const Row& row) {
  // As in plus(terms{:}).
  const bool chains = is_among(row, {"plus", "times", "and", "or", "xor", "hypot", "gcd", "lcm"});
  const auto body = [&row, chains](Call& call) {
    require_form(call, chains ? any_number : 2);
    Array result = Binary{row}(as_operand(call[0]), as_operand(call[1]));
    for (const Value& next : call.arguments.subspan(2)) result = Binary{row}(result, as_operand(next));
    call.give(std::move(result));
  };
  const Function function{row.name, 2, any_number, body, is_helper(row) ? Reach::internal : Reach::method, 2};
  const bool is_operator =
      is_among(row, {"plus", "minus", "times", "rdivide", "ldivide", "eq", "ne", "and", "or"});
  return is_operator ? taking_codes(function) : function;
}

Function comparison(const Row& row) {
  const auto body = [&row](Call& call) {
    require_form(call, 2);
    const auto* size = std::get_if<Array>(&call[0]);
    const auto* bound = std::get_if<Scalar>(&call[1]);
    const auto cheaper =
        size != nullptr && bound != nullptr ? magnitude_against(row, *size, *bound) : std::nullopt;
    call.give(Binary{row}(cheaper ? *cheaper : as_operand(call[0]), as_operand(call[1])));
  };
  return taking_codes(ordering({row.name, 2, any_number, body, Reach::method, 2}));
}

std::vector<Function> elementwise_functions() {
  // The first entry of a name wins, so these wrap their rows.
  std::vector<Function> list = elementwise_forms();
  for (const Row& row : elementwise_rows()) {
    list.push_back(row.arity == 1                            ? unary(row)
                   : is_among(row, {"lt", "le", "gt", "ge"}) ? comparison(row)
                                                             : binary(row));
  }
  return list;
}

const Family elementwise_family(elementwise_functions());

}  // namespace

// The user cannot put complex(x) into the host's own functions, so there the device is asked.
ArrayOrScalar first_operand(const Row& row, const Call& call) {
  const Value& last = call[row.arity - 1];
  if (!may_leave_reals(row, std::get_if<Scalar>(&last)) || !trace::is_in_library() ||
      !leaves_reals(row, as_operand(call[0]), as_operand(last)))
    return as_operand(call[0]);
  if (row.complex.text.empty()) decline("a complex result");
  return to_array(call[0], complex_of(type_of(call[0])));
}

}  // namespace gpulab
