#include "builtins/statistics/range.hpp"

#include <optional>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/empty_arrays.hpp"
#include "builtins/arguments.hpp"
#include "builtins/realness.hpp"
#include "builtins/reduce.hpp"
#include "core/dialect.hpp"

namespace gpulab {

Array span_between(const Array& low, const Array& high) {
  const Array span = high - low;
  return where(equals(span, 0), filled(Scalar::of(span.type(), 1)), span);
}

namespace {

void bounds(Call& call) {
  const std::size_t first = call.size() > 1 && is_placeholder(call[1]) ? 2 : 1;
  const Array data = to_array(call[0]);
  ReductionRequest request = read_reduction(call, data.shape(), first, nan_options);
  if (octave_release() < 11 && (first == call.size() || (is_text(call[first]) && !request.along_all)))
    request.shape = data.shape().with(first_long_dimension(data.shape()), 1);
  for (const bool largest : {false, true}) call.give(extreme_as_asked(data, request, largest, false).front());
}

void rescale(Call& call) {
  static constexpr ScalarOp ordered{"rescale",
                                    "a",
                                    Cost::cheap,
                                    nullptr,
                                    {"a > b", "value:domain", "the lower bound must not exceed the upper"}};
  const Array data = as_floats(to_array(call[0]));
  if (is_complex(data.type()) && in_octave()) decline("complex values");
  if (is_complex(data.type())) fail("type:complex", "rescale: needs real values, got {}", describe(data));
  const bool has_bounds = call.size() > 2 && !is_text(call[1]);
  const auto read = [&](const Value& value) {
    if (is_text(value) || is_complex(type_of(value))) reject_option(call, value, "real bounds");
    // In Octave the bounds' classes count, as in arithmetic.
    return in_octave() ? to_array(value) : to_array(value, data.type());
  };
  const Array lower = read(has_bounds ? call[1] : number(0));
  const Array upper = read(has_bounds ? call[2] : number(1));
  std::optional<Array> low;
  std::optional<Array> high;
  for (std::size_t next = has_bounds ? 3 : 1; next < call.size(); next += 2) {
    const bool is_low = is_option(call[next], "InputMin");
    if (next + 1 == call.size() || (!is_low && !is_option(call[next], "InputMax"))) {
      reject_option(call, call[next], "two bounds, then 'InputMin' or 'InputMax', each with a value");
    }
    (is_low ? low : high) = read(call[next + 1]);
  }
  const bool has_limits = low || high;
  const auto extreme = [&](auto of_all) {
    if (data.count() > 0) return of_all(data);
    // In Octave that of no values is an empty column, against which a row expands.
    return expand(filled_with(0, data.type()), {in_octave() && data.shape()[0] == 1 ? 0 : 1, 1});
  };
  if (!low) low = extreme(min_of_all);
  if (!high) high = extreme(max_of_all);
  const Array start =
      apply(ordered, lower.type(), expanded_shape(call.name, lower.shape(), upper.shape()), {&lower, &upper});
  expanded_shape(call.name, data.shape(), expanded_shape(call.name, low->shape(), high->shape()));
  const Array scaled = start + (data - *low) / span_between(*low, *high) * (upper - lower);
  if (!has_limits) return call.give(scaled);
  const Array raised = where(data < *low, convert(start, scaled.type()), scaled);
  // Limits that are equal leave MATLAB no range, so what is above them goes to the lower end too.
  const Array top = convert(upper, scaled.type());
  call.give(where(data > *high, in_octave() ? top : where(*high > *low, top, convert(start, scaled.type())),
                  raised));
}

const Family range_family{ordering({"bounds", 1, 3, bounds, Reach::method, 2}), {"rescale", 1, 7, rescale}};

}  // namespace
}  // namespace gpulab
