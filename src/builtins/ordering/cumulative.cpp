// cumsum, cumprod, cummax and cummin, and what is built on them: unwrap, trapz and cumtrapz.
#include <numbers>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/empty_arrays.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/scan.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

struct CumulativeRequest {
  std::size_t dimension = 0;
  bool reverse = false;
  std::string_view nan = {};
  std::string_view result_class = {};
};

CumulativeRequest read_request(const Call& call, const Shape& shape) {
  const bool has_classes = call.name == "cumsum" || call.name == "cumprod";
  Options options(call, 1);
  CumulativeRequest request{options.take_dimension().value_or(shape.first_non_singleton())};
  while (options.remain()) {
    if (const auto way = options.take_any({"forward", "reverse"}); !way.empty()) {
      request.reverse = way == "reverse";
    } else if (const auto nan = options.take_any({"omitnan", "omitmissing", "includenan", "includemissing"});
               !nan.empty()) {
      request.nan = nan;
    } else if (const auto name = has_classes ? options.take_any({"native", "double"}) : ""; !name.empty()) {
      request.result_class = name;
    } else {
      options.finish("a dimension, then 'forward', 'reverse', 'omitnan' or 'includenan'");
    }
  }
  return request;
}

void cumsum_or_cumprod(Call& call) {
  const bool sums = call.name == "cumsum";
  Array terms = to_array(call[0]);
  const CumulativeRequest request = read_request(call, terms.shape());
  const bool is_logical = terms.type() == ElementType::logical;
  if (is_logical && request.result_class == "native") {
    return call.give(
        running_extreme(terms, request.dimension, {.largest = sums, .reverse = request.reverse}).front());
  }
  const bool widens = is_integer(terms.type()) && in_octave_before(11) && request.result_class != "native";
  if (is_logical || widens || request.result_class == "double")
    terms = convert_class(call.name, terms, ElementType::float64);
  if (request.nan.starts_with("omit")) {
    terms = where(op::isnan(terms), filled(Scalar::of(terms.type(), sums ? 0 : 1)), terms);
  }
  call.give((sums ? running_sum : running_product)(terms, request.dimension, request.reverse));
}

void cummax_or_cummin(Call& call) {
  const Array source = data_argument(call[0]);
  const CumulativeRequest request = read_request(call, source.shape());
  const ExtremeRule rule{call.name == "cummax", request.nan.starts_with("include"), request.reverse};
  for (Array& result : running_extreme(source, request.dimension, rule, call.outputs > 1))
    call.give(std::move(result));
}

void unwrap(Call& call) {
  static constexpr ScalarOp correction{
      "unwrap",
      "a - a != 0 ? R(0) : "
      "round(fabs(a) / R(6.283185307179586)) * R(6.283185307179586) * ((a > fabs(b)) - (a < -fabs(b)))",
      Cost::division};
  const Array phase = data_argument(call[0]);
  if (!is_float(phase.type()) || is_complex(phase.type())) decline(describe(call[0]));
  const Value tolerance = call.size() > 1 && !is_placeholder(call[1]) ? call[1] : number(std::numbers::pi);
  if (is_text(tolerance) || !shape_of(tolerance).is_scalar())
    reject_option(call, tolerance, "one tolerance, or []");
  const std::size_t dimension =
      call.size() > 2 ? dimension_of(call, call[2]) : phase.shape().first_non_singleton();
  if (phase.shape()[dimension] == 1) return call.give(phase);
  // Inf and NaN are stepped over: each element is compared with the last finite one before it.
  const Array finite_positions =
      where(op::isfinite(phase), subscripts_along(dimension, phase.shape()[dimension]), int64_constant(0));
  const Array last_finite = running_extreme(finite_positions, dimension, {}).front();
  const Array fall = take_along(phase, neighbours(last_finite, dimension, -1), dimension) - phase;
  const Array limit = to_array(tolerance, phase.type());
  call.give(phase + running_sum(apply(correction, phase.type(), phase.shape(), {&fall, &limit}), dimension));
}

Array as_float(const Value& value) { return to_array(value, float_of(type_of(value))); }

// The points as a scalar spacing, or else in a shape that expands to that of the values.
Array read_points(const Call& call, const Shape& values, std::size_t dimension) {
  Array points = to_array(call[0]);
  if (points.count() == 1 || points.shape() == values) return points;
  if (!points.shape().is_vector() || points.count() != values[dimension]) {
    fail("size:mismatch", "{}: X must be a scalar, a vector of {} points, or of Y's size {}; got {}",
         call.name, values[dimension], to_string(values), to_string(points.shape()));
  }
  return points.reshaped(Shape{1, 1}.with(dimension, points.count()));
}

void trapezoids(Call& call) {
  const bool running = call.name == "cumtrapz";
  const bool has_points =
      call.size() == 3 ||
      (call.size() == 2 && (shape_of(call[0]).is_scalar() || !shape_of(call[1]).is_scalar()));
  Array values = to_array(call[has_points ? 1 : 0]);
  Options options(call, has_points ? 2 : 1);
  const auto given = options.take_dimension();
  options.finish("a dimension");
  if (!given && !running && !in_octave() && values.shape().is_zero_by_zero()) values = as_column(values);
  const std::size_t dimension = given.value_or(first_long_dimension(values.shape()));
  const Array points = has_points ? read_points(call, values.shape(), dimension) : to_array(number(1));
  const bool is_even = points.count() == 1;

  // A running sum has a term for every element, the first of which is zero.
  const std::int64_t intervals = std::max<std::int64_t>(values.shape()[dimension] - 1, 0);
  // Each side is converted by itself, or the converted values would have to be stored.
  const auto left = [&](const Array& array) {
    return running ? neighbours(array, dimension, -1) : slice(array, dimension, 0, intervals);
  };
  const auto right = [&](const Array& array) {
    return running ? array : slice(array, dimension, 1, intervals);
  };
  // In Octave integers saturate and round on the way, where their classes can meet.
  const bool stays_integer =
      in_octave() && !is_complex(points.type()) && !is_complex(values.type()) &&
      (points.type() == values.type() || !is_integer(points.type()) || !is_integer(values.type()) || is_even);
  const auto term = [&](const Array& array) { return stays_integer ? array : as_float(array); };
  const Array heights = term(left(values)) + term(right(values));
  Array areas = is_even ? heights : (term(right(points)) - term(left(points))) * heights;
  if (!running || octave_release() < 11 || !is_integer(areas.type())) areas = as_float(areas);
  const Array half = is_even ? term(points) * 0.5 : to_array(number(0.5));
  if (!running) {
    const Array addends = as_addends(areas);
    return call.give(half * sum_into(addends, addends.shape().with(dimension, 1)));
  }
  const Array zero = filled(Scalar::of(areas.type(), 0));
  const Array is_first = is_position(areas.shape(), dimension, 0);
  // Octave's running sum starts with a zero even where there are no values.
  if (in_octave() && areas.shape()[dimension] == 0)
    return call.give(expand(half * zero, areas.shape().with(dimension, 1)));
  if (!is_float(half.type()) || !is_float(areas.type()))
    return call.give(half * running_sum(where(is_first, zero, areas), dimension));
  const Array parts = half * areas;
  call.give(running_sum(where(is_first, convert(zero, parts.type()), parts), dimension));
}

const Family cumulative_family{
    {"cumsum", 1, 5, cumsum_or_cumprod},
    {"cumprod", 1, 5, cumsum_or_cumprod},
    ordering({"cummax", 1, 4, cummax_or_cummin, Reach::method, 2}),
    ordering({"cummin", 1, 4, cummax_or_cummin, Reach::method, 2}),
    {"unwrap", 1, 3, unwrap},
    {"trapz", 1, 3, trapezoids},
    {"cumtrapz", 1, 3, trapezoids},
};

}  // namespace
}  // namespace gpulab
