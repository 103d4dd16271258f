// lookup, histc, histcounts and discretize: the functions that place values between edges.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/empty_arrays.hpp"
#include "array/ordering/bin_edges.hpp"
#include "array/ordering/bins.hpp"
#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/primitives.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"
#include "core/host.hpp"

namespace gpulab {
namespace {

using enum ElementType;

void lookup(Call& call) {
  static constexpr ScalarOp search{"lookup", "count_not_after(static_cast<const A*>(table), b, a)",
                                   Cost::transcendental, &sorted_search_library};
  if (call.size() > 2 && !is_text(call[2])) reject_option(call, call[2], "text");
  const std::string letters = call.size() > 2 ? std::get<std::string>(call[2]) : "";
  const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
  const auto has_only = [&](const char* allowed) {
    return letters.find_first_not_of(allowed) == std::string::npos;
  };
  if (!has_only("lr") && !has_only("m") && !has_only("b"))
    reject_option(call, call[2], "'m', 'b', 'l', 'r' or 'lr'");
  const auto real = [](const Array& array) { return is_complex(array.type()) ? op::abs(array) : array; };
  Array table = real(data_argument(call[0]));
  Array values = real(data_argument(call[1]));
  const ElementType type = comparison_type(table.type(), values.type());
  table = convert(table, type);
  values = convert(values, type);
  const std::int64_t entries = table.count();
  if (entries == 0)
    return call.give(filled(Scalar::of(has('b') ? logical : float64, has('l') ? 1 : 0), values.shape()));

  const Array size = int64_constant(entries);
  const Array counts = apply_with_table(search, int64, values.shape(), table, {&values, &size});
  if (has('m') || has('b')) {
    const Array found = equals(take(table, clamped(offset_by(counts, -1), 0, entries - 1)), values);
    return call.give(has('b') ? found : convert(where(found, counts, int64_constant(0)), float64));
  }
  const std::int64_t lowest = has('l') ? 1 : 0;
  call.give(convert(clamped(counts, lowest, std::max(has('r') ? entries - 1 : entries, lowest)), float64));
}

enum class Closed : std::uint8_t { left, left_and_last, right };  // as in kernels/sorted_search.cuh

// One-based int64, and 0 outside the edges.
Array bins_between(const Array& edges, const Array& values, Closed closed) {
  static constexpr ScalarOp search{"bin", "bin_between(static_cast<const A*>(table), b, a, Closed(c))",
                                   Cost::transcendental, &sorted_search_library};
  const ElementType type = comparison_type(edges.type(), values.type());
  const Array keys = convert(values, type);
  const Array entries = int64_constant(edges.count());
  const Array side = int64_constant(static_cast<std::int64_t>(closed));
  return apply_with_table(search, int64, values.shape(), convert(edges, type), {&keys, &entries, &side});
}

// Nothing for edges on the device, since asking would wait for it.
std::optional<bool> ascends(const Value& edges) {
  if (std::holds_alternative<Array>(edges)) return std::nullopt;
  const std::vector<double> numbers = numbers_of(edges);
  return std::ranges::adjacent_find(numbers, [](double edge, double next) { return !(edge <= next); }) ==
         numbers.end();
}

void histc(Call& call) {
  const Array values = real_argument(call, call[0], "X");
  Array edges = as_column(real_argument(call, call[1], "the edges"));
  const std::size_t dimension =
      call.size() > 2 ? dimension_of(call, call[2]) : first_long_dimension(values.shape());
  if (edges.count() == 0) {
    host().warn("histc:noEdges", "histc: there are no edges");
    call.give(filled(Scalar(), Shape()));
    return call.give(filled(Scalar(), Shape()));
  }
  const std::optional<bool> in_order = ascends(call[1]);
  const auto is_before = [](double a, double b) { return a < b || (!std::isnan(a) && std::isnan(b)); };
  if (in_order == false && !std::ranges::is_sorted(numbers_of(call[1]), is_before))
    host().warn("histc:unsorted", "histc: the edges do not ascend, so they are sorted first");
  if (in_order != true) edges = sort_values(edges);
  Array bins = bins_between(edges, values, Closed::left);
  // Octave tests three edges pair by pair, so the first bin counts even if the last edge is NaN.
  if (in_octave() && in_order != true && edges.count() == 3) {
    bins = where(equals(bins_between(slice(edges, 0, 0, 2), values, Closed::left), int64_constant(1)),
                 int64_constant(1), bins);
  }
  const Array positions = offset_by(bins, -1);
  // With over three edges Octave counts a vector as one line, even across it.
  const bool is_one_line = in_octave() && values.shape().is_vector() && dimension < 2 && edges.count() > 3;
  call.give(is_one_line ? Bins(positions, values.shape().with(dimension, edges.count())).counts()
                        : Bins(positions, dimension, edges.count()).counts());
  if (call.outputs > 1) call.give(convert(bins, float64));
}

Array read_edges(const Call& call, const Value& value) {
  static constexpr ScalarOp checked{
      "edges",
      "a",
      Cost::cheap,
      nullptr,
      {"!(b <= a)", "call:badArgument", "the edges of bins must ascend, with no NaN"}};
  Array edges = as_row(real_argument(call, value, "the edges"));
  const std::optional<bool> in_order = ascends(value);
  if (is_text(value) || !shape_of(value).is_vector() || edges.count() < 2 || in_order == false) {
    fail("call:badArgument", "{}: the edges must be a vector of two or more that ascend, got {}", call.name,
         describe(value));
  }
  if (in_order) return edges;
  const Array previous = neighbours(edges, 1, -1);
  return apply(checked, edges.type(), edges.shape(), {&edges, &previous});
}

std::int64_t read_bin_count(const Call& call, const Value& value) {
  constexpr std::int64_t most = std::int64_t{1} << 28;
  const std::int64_t count = whole_number(call, value, "the number of bins");
  if (count < 1 || count > most)
    fail("call:badArgument", "{}: the number of bins must be from 1 to 2^28, got {}", call.name, count);
  return count;
}

std::vector<double> finite_numbers(const Call& call, const Value& value, std::size_t count,
                                   std::string_view accepted) {
  std::vector<double> numbers = numbers_of(value);
  const bool fits = !is_text(value) && !is_complex(type_of(value)) && numbers.size() == count;
  if (!fits || !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }) ||
      !(count == 1 ? numbers[0] > 0 : numbers[0] <= numbers[1])) {
    reject_option(call, value, accepted);
  }
  return numbers;
}

Array normalised(Array counts, std::string_view method, const Array& edges, std::int64_t elements) {
  if (method == "cumcount" || method == "cdf") counts = prefix_sum(counts);
  if (method == "countdensity" || method == "pdf") {
    const Array bounds = convert(edges, float64);
    counts = counts / (slice(bounds, 1, 1, counts.count()) - slice(bounds, 1, 0, counts.count()));
  }
  if (method == "percentage") counts = counts * 100;
  return method.starts_with('p') || method == "cdf" ? counts / static_cast<double>(elements) : counts;
}

void histcounts(Call& call) {
  const Array values = real_argument(call, data_argument(call[0]), "X");
  Options options(call, 1);
  EdgeRequest request;
  std::optional<Array> edges;
  std::string_view normalisation = "count";
  // Of the ways to choose bins, the last one given holds.
  const auto choose = [&](EdgeRequest chosen) {
    chosen.limits = request.limits;
    request = chosen;
    edges.reset();
  };
  if (const Value* given = options.take_unless_text()) {
    if (shape_of(*given).is_scalar()) {
      request.count = read_bin_count(call, *given);
    } else {
      edges = read_edges(call, *given);
    }
  }
  while (options.remain()) {
    if (const Value* count = options.take_named("NumBins")) {
      choose({.count = read_bin_count(call, *count)});
    } else if (const Value* width = options.take_named("BinWidth")) {
      choose({.width = finite_numbers(call, *width, 1, "a positive width")[0]});
    } else if (const auto method =
                   options.take_named("BinMethod", {"auto", "scott", "fd", "integers", "sturges", "sqrt"});
               !method.empty()) {
      choose({.method = method});
    } else if (const Value* listed = options.take_named("BinEdges")) {
      edges = read_edges(call, *listed);
    } else if (const Value* limits = options.take_named("BinLimits")) {
      const std::vector<double> bounds = finite_numbers(call, *limits, 2, "the limits [low high]");
      request.limits = {bounds[0], bounds[1]};
    } else if (const auto name = options.take_named(
                   "Normalization",
                   {"count", "probability", "percentage", "countdensity", "pdf", "cumcount", "cdf"});
               !name.empty()) {
      normalisation = name;
    } else {
      options.finish("'NumBins', 'BinWidth', 'BinMethod', 'BinEdges', 'BinLimits' or 'Normalization'");
    }
  }
  if (edges && request.limits) fail("call:badOption", "histcounts: 'BinLimits' cannot go with edges");
  if (!edges) edges = choose_edges(values, request);
  const Array bins = bins_between(*edges, values, Closed::left_and_last);
  call.give(normalised(Bins(offset_by(bins, -1), {1, edges->count() - 1}).counts(), normalisation, *edges,
                       values.count()));
  call.give(*edges);
  if (call.outputs > 2) call.give(convert(bins, float64));
}

void discretize(Call& call) {
  const Array values = real_argument(call, data_argument(call[0]), "X");
  const Array edges = shape_of(call[1]).is_scalar()
                          ? choose_edges(values, {.count = read_bin_count(call, call[1])})
                          : read_edges(call, call[1]);
  const std::int64_t count = edges.count() - 1;
  Options options(call, 2);
  const Value* labels = options.take_unless_text();
  if (labels != nullptr && (!shape_of(*labels).is_vector() || shape_of(*labels).count() != count)) {
    fail("size:mismatch", "discretize: needs a vector with a value for each of {} bins, got {}", count,
         describe(*labels));
  }
  const bool right = options.take_named("IncludedEdge", {"left", "right"}) == "right";
  options.finish("a value for each bin, then 'IncludedEdge'");
  const Array bins = bins_between(edges, values, right ? Closed::right : Closed::left_and_last);
  const Array result = labels == nullptr
                           ? convert(bins, float64)
                           : take(to_array(*labels), clamped(offset_by(bins, -1), 0, count - 1));
  call.give(where(bins > int64_constant(0), result, missing(result.type())));
  call.give(edges);
}

const Family histogram_family{
    ordering({"lookup", 2, 3, lookup}),
    taking_codes(ordering({"histc", 2, 3, histc, Reach::method, 2}), 2),
    {"histcounts", 1, any_number, histcounts, Reach::method, 3},
    {"discretize", 2, 5, discretize, Reach::method, 2},
};

}  // namespace
}  // namespace gpulab
