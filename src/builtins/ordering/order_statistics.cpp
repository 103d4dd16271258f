// median, mode, quantile and prctile, which all read sorted lines.
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/empty_arrays.hpp"
#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/order_statistics.hpp"
#include "array/ordering/primitives.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

using enum ElementType;

void median(Call& call) {
  Options options(call, 1);
  auto [source, dimension] = take_dimensions(call, options, data_argument(call[0]));
  bool omit_nan = false;
  std::string_view result_class;
  while (options.remain()) {
    if (const auto nan = options.take_any({"omitnan", "omitmissing", "includenan", "includemissing"});
        !nan.empty()) {
      omit_nan = nan.starts_with("omit");
    } else if (const auto name = options.take_any({"default", "double", "native"}); !name.empty()) {
      result_class = name;
    } else if (is_text(call[1]) && options.take("all")) {
      source = as_column(source);
      dimension = 0;
    } else {
      options.finish("dimensions or 'all', then 'omitnan', 'includenan', 'default', 'double' or 'native'");
    }
  }
  if (!result_class.empty() && source.type() == logical) source = convert(source, float64);
  const bool widens = result_class == "double" || (result_class == "default" && is_integer(source.type()));
  if (widens && source.count() == 0) source = convert(source, float64);
  const Array middle = median(source, dimension, omit_nan);
  call.give(widens ? convert_class(call.name, middle, float64) : middle);
}

// The length of each run of equal elements in a column where it starts, and 0 elsewhere. It fuses.
Array run_lengths(const Array& sorted) {
  static constexpr ScalarOp search{"mode", "run_length(static_cast<const A*>(table) + b, c)", Cost::division,
                                   &sorted_search_library};
  const Array positions = sequence(sorted.shape());
  const Array rest = int64_constant(sorted.shape()[0]) - subscripts_along(0, sorted.shape()[0]);
  Array reach = where(run_starts(sorted, 0), rest, int64_constant(0));
  // To Octave's mode no infinity equals another.
  if (in_octave() && is_float(sorted.type())) reach = where(op::isinf(sorted), int64_constant(1), reach);
  return apply_with_table(search, float64, sorted.shape(), sorted, {&sorted, &positions, &reach});
}

// The elements of each column where `mask` holds. It waits for their counts.
std::vector<Array> chosen_in_each_column(const Array& array, const Array& mask) {
  const Array chosen = take(array, positions_of(mask));
  std::vector<Array> columns;
  std::int64_t first = 0;
  for (const double count : numbers_of(sum(mask, 0))) {
    columns.push_back(slice(chosen, 0, first, static_cast<std::int64_t>(count)));
    first += static_cast<std::int64_t>(count);
  }
  return columns;
}

void mode(Call& call) {
  Options options(call, 1);
  const auto [source, dimension] = take_dimensions(call, options, data_argument(call[0]));
  options.finish("dimensions or 'all'");
  const Shape result = source.shape().with(dimension, 1);
  if (source.count() == 0) {
    const ElementType type = in_octave() ? float_of(source.type()) : source.type();
    const bool has_rows = in_octave() && (call.size() > 1 || !shape_of(call[0]).is_zero_by_zero());
    call.give(missing(type, result));
    call.give(filled(Scalar(), result));
    if (call.outputs > 2)
      call.give(
          Cells{result, std::vector(result.count(), missing(type, has_rows ? Shape{1, 0} : Shape{0, 1}))});
    return;
  }
  const Lines lines(source.shape(), dimension);
  if (lines.length == 1 && call.outputs == 1) return call.give(copy_of(source, result));
  const Array sorted =
      sort_values(permute(source.reshaped({lines.inner, lines.length, lines.outer}), {1, 0, 2}));
  const std::vector<Array> longest =
      extreme_into(run_lengths(sorted), sorted.shape().with(0, 1), {.with_positions = true});
  call.give(around(sorted, longest[1], 0).first.reshaped(result));
  call.give(longest[0].reshaped(result));
  if (call.outputs > 2)
    call.give(Cells{result, chosen_in_each_column(sorted, equals(run_lengths(sorted), longest[0]))});
}

Array read_probabilities(const Call& call) {
  if (call.size() < 2 || is_placeholder(call[1])) return progression(0, 0.25, {1, 5});
  if (is_text(call[1]) || !shape_of(call[1]).is_vector() || type_of(call[1]) == logical) {
    reject_option(call, call[1], "a vector of numbers");
  }
  Array given = real_argument(call, call[1], "P");
  // Octave divides an integer by 100 in its own class.
  if (call.name == "prctile" && in_octave() && is_integer(given.type())) return convert(given / 100, float64);
  given = convert(given, float64);
  if (call.name == "prctile") return given / 100;
  // In MATLAB, and from Octave 11, a whole number above 1 asks for that many evenly spaced quantiles.
  const double count = !in_octave_before(11) && given.count() == 1 ? read_number(given) : 0;
  if (!(count > 1) || count != std::floor(count)) return given;
  return progression(1, 1, {1, whole_number(call, call[1], "the count")}) / (count + 1);
}

std::int64_t read_method(const Call& call, Options& options) {
  if (const Value* given = call.name == "quantile" ? options.take_unless_text() : nullptr) {
    const std::int64_t method = whole_number(call, *given, "the method");
    if (method < 1 || method > 9)
      fail("call:badArgument", "quantile: the method must be from 1 to 9, got {}", method);
    return method;
  }
  const auto name =
      options.take_named("Method", {"exact", "approximate", "midpoint", "inclusive", "exclusive"});
  return name == "inclusive" ? 7 : name == "exclusive" ? 6 : usual_quantile_method;
}

void quantile(Call& call) {
  Options options(call, 2);
  const Array data = data_argument(call[0]);
  const Array given = read_probabilities(call);
  const auto [source, dimension] = take_dimensions(call, options, data);
  const std::int64_t method = read_method(call, options);
  options.finish("dimensions or 'all', then a method");
  if (data.count() == 0 && octave_release() >= 11) {
    const Shape& own = data.shape();
    if (call.size() > 2) return call.give(missing(float64, source.shape().with(dimension, given.count())));
    const bool is_small = own.rank() == 2 && std::max(own[0], own[1]) <= 1;
    return call.give(
        missing(float64, is_small ? given.shape() : own.with(first_long_dimension(own), given.count())));
  }
  const Shape shape = source.shape().with(dimension, given.count());
  const bool follows_given =
      shape.is_vector() && given.count() > 1 && !(call.size() > 2 && is_option(call[2], "all"));
  const Shape result = follows_given ? given.shape() : shape;
  call.give(quantiles(source, given, dimension, method).reshaped(result));
}

const Family order_statistics_family{
    ordering({"median", 1, 4, median}),
    ordering({"mode", 1, 2, mode, Reach::method, 3}),
    ordering({"quantile", 1, 5, quantile}),
    ordering({"prctile", 1, 5, quantile}),
};

}  // namespace
}  // namespace gpulab
