#include "ops/reduce.hpp"

#include <algorithm>
#include <limits>

#include "core/dialect.hpp"
#include "graph/reduction.hpp"
#include "ops/arguments.hpp"
#include "ops/compose.hpp"
#include "ops/convert.hpp"
#include "ops/elementwise.hpp"
#include "ops/libraries.hpp"
#include "ops/realness.hpp"

namespace gpulab {
namespace {

// A reducer, with the template that stands in for it along a short axis.
struct Folding {
  constexpr explicit Folding(std::string_view name, std::string_view when_short = {}, bool keeps_nan = false)
      : fold{.name = name, .expression = when_short.empty() ? name : when_short, .library = &reducers_library, .keeps_nan = keeps_nan},
        reducer{name, &reducers_library, &fold} {}

  ScalarOp fold;
  Reducer reducer;
};

constexpr Folding adding("Sum", "ShortSum", true);
constexpr Folding adding_integers("IntegerSum");
constexpr Folding multiplying("Product", {}, true);
constexpr Folding finding_any("Any");
constexpr Folding checking_all("All");
constexpr Folding largest[] = {Folding("Largest"), Folding("LargestOrNan")};
constexpr Folding smallest[] = {Folding("Smallest"), Folding("SmallestOrNan")};

Shape shape_along(const Call& call, const Shape& source, const Value& dimensions) {
  const Extents listed = whole_numbers(call, dimensions, "the dimension");
  if (listed.empty()) reject_option(call, dimensions, "a dimension, a vector of them, or 'all'");
  Shape shape = source;
  for (const std::int64_t dimension : listed) {
    if (in_octave() && std::ranges::count(listed, dimension) > 1) decline("a dimension that is repeated");
    if (dimension < 1 || std::ranges::count(listed, dimension) > 1) {
      fail("call:badDimension", "{}: dimensions must be positive and distinct, got {}", call.name, dimension);
    }
    shape = shape.with(dimension - 1, 1);
  }
  return shape;
}

Array reduce_or_fill(const Folding& how, double when_empty, ElementType type, const Array& source,
                     const Shape& shape) {
  if (source.count() == 0) return filled(Scalar::of(type, when_empty), shape);
  return std::move(reduce(how.reducer, type, source, shape).front());
}

constexpr std::string_view accumulation_options =
    "a dimension or 'all', then 'omitnan', 'includenan', 'native', 'double' or 'default'";

// The elements in the floating-point type that they accumulate in, with `neutral` for omitted NaN.
Array terms_of(const Array& source, const ReductionRequest& request, double neutral) {
  const Array terms = request.in_double ? convert_class("sum", source, ElementType::float64)
                                        : convert(source, float_of(source.type()));
  if (!request.omit_nan) return terms;
  return where(elementwise("isnan", terms), filled(Scalar::of(terms.type(), neutral)), terms);
}

// Octave's built-in reductions take [] for a column, even when they are given a dimension.
Array reduced_array(const Call& call) {
  const Array source = to_array(call[0]);
  const bool is_octaves_form = in_octave() && !is_option(call.arguments.back(), "omitnan");
  return is_octaves_form && source.shape().is_zero_by_zero() ? source.reshaped({0, 1}) : source;
}

// Octave's `all` takes NaN for false along a short dimension whose elements are not neighbours.
bool nan_fails_all(const Shape& source, const ReductionRequest& request) {
  constexpr std::int64_t longest = 8;
  std::size_t dimension = 0;
  while (dimension < source.rank() && source[dimension] == request.shape[dimension]) ++dimension;
  return in_octave() && !request.along_all && source.stride(dimension) > 1 && source[dimension] <= longest &&
         source.count() == request.shape.count() * source[dimension];
}

void sum(Call& call) {
  const Array source = reduced_array(call);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, accumulation_options);
  if (request.native && !is_float(source.type())) {
    const Folding& how = is_integer(source.type()) ? adding_integers : finding_any;
    return call.give(reduce_or_fill(how, 0, source.type(), source, request.shape));
  }
  const Array terms = terms_of(source, request, 0);
  call.give(reduce_or_fill(adding, 0, terms.type(), terms, request.shape));
}

void prod(Call& call) {
  const Array source = reduced_array(call);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, accumulation_options);
  if (request.native && is_integer(source.type()) && size_of(source.type()) == 8)
    decline("'native' 64-bit integers");
  const Array terms = terms_of(source, request, 1);
  const Array product = reduce_or_fill(multiplying, 1, terms.type(), terms, request.shape);
  call.give(request.native ? convert(product, source.type()) : product);
}

void mean(Call& call) {
  const Array source = to_array(call[0]);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, accumulation_options);
  if (request.native && is_integer(source.type()) && size_of(source.type()) == 8)
    decline("'native' 64-bit integers");
  const Array terms = terms_of(source, request, 0);
  Value count = number(static_cast<double>(source.count()) /
                       static_cast<double>(std::max<std::int64_t>(request.shape.count(), 1)));
  if (request.omit_nan) {
    const Array present = convert(elementwise("eq", source, source), ElementType::float64);
    count = reduce_or_fill(adding, 0, present.type(), present, request.shape);
  }
  const Array average =
      elementwise("rdivide", reduce_or_fill(adding, 0, terms.type(), terms, request.shape), count);
  call.give(request.native && is_integer(source.type()) ? convert(average, source.type()) : average);
}

void any_or_all(Call& call) {
  const bool all = call.name == "all";
  Array source = reduced_array(call);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, "a dimension or 'all'");
  if (all && is_float(source.type()) && nan_fails_all(source.shape(), request))
    source = differs(source, 0) & equals(source, source);
  call.give(reduce_or_fill(all ? checking_all : finding_any, all ? 1 : 0, ElementType::logical, source,
                           request.shape));
}

void nnz(Call& call) {
  call.give(sum_of_all(convert(elementwise("ne", call[0], truth(false)), ElementType::float64)));
}

void extreme_of_two(Call& call) {
  if (call.outputs > 1) fail("call:outputCount", "{}: comparing two arrays gives no index", call.name);
  const bool include_nan = call.size() == 3 && is_option(call[2], "includenan");
  constexpr std::string_view forms = "two arrays, or one array, [] and a dimension or 'all'";
  if (is_text(call[1]) && !shape_of(call[1]).is_scalar()) reject_option(call, call[1], forms);
  if (call.size() > 3 || (call.size() == 3 && !include_nan && !is_option(call[2], "omitnan")))
    reject_option(call, call[2], forms);
  Array result = elementwise(call.name == "max" ? "larger" : "smaller", call[0], call[1]);
  if (include_nan && is_float(result.type())) {
    const Array either = elementwise("or", elementwise("isnan", call[0]), elementwise("isnan", call[1]));
    result =
        where(either, filled(Scalar::of(result.type(), std::numeric_limits<double>::quiet_NaN())), result);
  }
  call.give(std::move(result));
}

// `places` count from 1 through the reduced dimensions alone.
Array as_linear_indices(const Array& places, const Shape& source) {
  if (places.count() == 1) return places;
  Array rest = places - 1;
  Array indices = filled(Scalar::of(ElementType::float64, 1), places.shape());
  for (std::size_t dimension = 0; dimension < source.rank(); ++dimension) {
    const std::int64_t extent = source[dimension];
    const bool reduced = places.shape()[dimension] == 1;
    const Array along = reduced ? elementwise("mod", rest, whole(extent))
                                : convert(subscripts_along(dimension, extent), ElementType::float64);
    if (reduced) rest = (rest - along) / static_cast<double>(extent);
    indices = indices + along * static_cast<double>(source.stride(dimension));
  }
  return indices;
}

void extreme(Call& call) {
  if (call.size() == 2 || (call.size() > 2 && !is_placeholder(call[1]))) return extreme_of_two(call);
  const Array source = to_array(call[0]);
  const ReductionRequest request = read_reduction(
      call, source.shape(), 2, "a dimension or 'all', then 'omitnan', 'includenan' or 'linear'");
  if (source.count() == 0) {
    // There is no neutral element, so an empty dimension stays empty.
    Extents extents = source.shape().extents();
    for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
      extents[dimension] = request.along_all ? 0 : std::min(extents[dimension], request.shape[dimension]);
    }
    call.give(filled(Scalar::of(source.type(), 0), Shape(extents)));
    return call.give(filled(Scalar(), Shape(extents)));
  }
  const Folding& how = (call.name == "max" ? largest : smallest)[request.include_nan ? 1 : 0];
  std::vector<Array> results = reduce(how.reducer, source.type(), source, request.shape, call.outputs > 1);
  if (request.linear && call.outputs > 1) results[1] = as_linear_indices(results[1], source.shape());
  for (Array& result : results) call.give(std::move(result));
}

const Family family{
    {"sum", 1, 4, sum},
    {"prod", 1, 4, prod},
    {"mean", 1, 4, mean},
    {"any", 1, 2, any_or_all},
    {"all", 1, 2, any_or_all},
    {"nnz", 1, 1, nnz},
    ordering({"min", 1, 5, extreme, Reach::method, 2}),
    ordering({"max", 1, 5, extreme, Reach::method, 2}),
};

}  // namespace

ReductionRequest read_reduction(const Call& call, const Shape& source, std::size_t first,
                                std::string_view accepted) {
  ReductionRequest request{source.is_zero_by_zero() ? Shape{1, 1}
                                                    : source.with(source.first_non_singleton(), 1)};
  if (first < call.size() && !is_text(call[first])) {
    request.shape = shape_along(call, source, call[first++]);
  } else if (first < call.size() && is_option(call[first], "all")) {
    request = {{1, 1}, true};
    ++first;
  }
  for (const Value& option : call.arguments.subspan(std::min(first, call.size()))) {
    const auto is = [&](std::string_view name) {
      return is_option(option, name) && accepted.find(fmt::format("'{}'", name)) != std::string_view::npos;
    };
    if (is("omitnan") || is("includenan")) {
      (is("omitnan") ? request.omit_nan : request.include_nan) = true;
    } else if (is("native") || is("double") || is("linear")) {
      (is("native") ? request.native : is("double") ? request.in_double : request.linear) = true;
    } else if (!is("default")) {
      if (is_text(option)) decline(fmt::format("{}; on the device it takes {}", describe(option), accepted));
      reject_option(call, option, accepted);
    }
  }
  return request;
}

Array sum_into(const Array& array, const Shape& shape) {
  return reduce_or_fill(adding, 0, array.type(), array, shape);
}

Array sum_of_all(const Array& array) { return sum_into(array, {1, 1}); }

Array squared_magnitudes(const Array& array) {
  static constexpr ScalarOp of_real{"sumsq", "a * a"};
  static constexpr ScalarOp of_complex{"sumsq", "a.re * a.re + a.im * a.im"};
  const Array floats = convert(array, float_of(array.type()));
  return apply(is_complex(array.type()) ? of_complex : of_real, real_of(floats.type()), array.shape(),
               {&floats});
}

bool is_true(const Array& array) {
  if (array.count() == 0) return false;
  Array truths = convert(array, ElementType::logical);
  if (truths.count() > 1) truths = reduce_or_fill(checking_all, 1, ElementType::logical, truths, {1, 1});
  bool answer = false;
  download(truths, &answer);
  return answer;
}

}  // namespace gpulab
