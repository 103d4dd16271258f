#include "builtins/realness.hpp"

#include <algorithm>

#include "array/elementwise.hpp"

namespace gpulab {
namespace {

template <class Change>
std::vector<Value> with_each_candidate(std::span<const Value> arguments, Change change) {
  std::vector<Value> changed(arguments.begin(), arguments.end());
  for (Value& argument : changed) {
    if (may_be_real(argument)) argument = change(std::get<Array>(argument));
  }
  return changed;
}

bool has_candidate(const Call& call) {
  return std::ranges::any_of(call.arguments, [](const Value& value) { return may_be_real(value); });
}

bool has_complex(const Call& call) {
  return std::ranges::any_of(call.arguments, [](const Value& value) { return is_surely_complex(value); });
}

SmallVector<Value, 2> results_of(const Function& function, const Call& call,
                                 std::span<const Value> arguments) {
  SmallVector<Value, 2> results;
  Call other{call.name, arguments, call.outputs, results};
  function.body(other);
  return results;
}

}  // namespace

std::optional<std::vector<Value>> narrowed(std::span<const Value> arguments) {
  bool found = false;
  std::vector<Value> changed = with_each_candidate(arguments, [&](const Array& array) {
    if (!is_real(array)) return array.as_staying_complex();
    found = true;
    return real_part(array);
  });
  return found ? std::optional(std::move(changed)) : std::nullopt;
}

Function ordering(Function function) {
  function.body = [plain = function](Call& call) {
    if (!has_candidate(call) || has_complex(call)) return plain.body(call);
    std::optional<Array> all_real;
    const std::vector<Value> as_complex = with_each_candidate(call.arguments, [&](const Array& array) {
      all_real = all_real ? *all_real & acts_as_real(array) : acts_as_real(array);
      return array.as_staying_complex();
    });
    call.results = results_of(plain, call, as_complex);
    const auto if_real = results_of(plain, call, with_each_candidate(call.arguments, real_part));
    // No flag can choose between cell arrays.
    if (!std::ranges::all_of(call.results, has_elements)) {
      if (is_true(*all_real)) call.results = if_real;
      return;
    }
    for (std::size_t output = 0; output < call.results.size(); ++output) {
      const Array if_complex = to_array(call.results[output]);
      call.results[output] = where(*all_real, to_array(if_real[output], if_complex.type()), if_complex);
    }
  };
  return function;
}

Function narrowing(Function function) {
  function.body = [plain = function](Call& call) {
    if (!has_candidate(call)) return plain.body(call);
    call.results = results_of(
        plain, call,
        narrowed(call.arguments)
            .value_or(with_each_candidate(call.arguments, std::mem_fn(&Array::as_staying_complex))));
  };
  return function;
}

}  // namespace gpulab
