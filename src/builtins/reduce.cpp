#include "builtins/reduce.hpp"

#include <algorithm>
#include <limits>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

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

constexpr std::string_view accumulation_options =
    "a dimension or 'all', then 'omitnan', 'includenan', 'native', 'double' or 'default'";

// The elements in the floating-point type that they accumulate in, with `neutral` for omitted NaN.
Array terms_of(const Array& source, const ReductionRequest& request, double neutral) {
  const Array terms = request.in_double ? convert_class("sum", source, ElementType::float64)
                                        : convert(source, float_of(source.type()));
  if (!request.omit_nan) return terms;
  return where(op::isnan(terms), filled(Scalar::of(terms.type(), neutral)), terms);
}

// Before 11, Octave's built-in reductions take [] for a column, even when they are given a dimension.
Array reduced_array(const Call& call) {
  const Array source = to_array(call[0]);
  const bool is_octaves_form = in_octave_before(11) && !is_option(call.arguments.back(), "omitnan");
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
    return call.give((is_integer(source.type()) ? saturated_sum_into : any_into)(source, request.shape));
  }
  call.give(sum_into(terms_of(source, request, 0), request.shape));
}

void prod(Call& call) {
  const Array source = reduced_array(call);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, accumulation_options);
  if (request.native && is_integer(source.type()) && size_of(source.type()) == 8)
    decline("'native' 64-bit integers");
  const Array product = product_into(terms_of(source, request, 1), request.shape);
  call.give(request.native ? convert(product, source.type()) : product);
}

void sumsq(Call& call) {
  const Array source = reduced_array(call);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, accumulation_options);
  if (request.native && !is_float(source.type())) decline("'native' integers");
  call.give(sum_into(squared_magnitudes(terms_of(source, request, 0)), request.shape));
}

void mean(Call& call) {
  const Array source = to_array(call[0]);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, accumulation_options);
  if (request.native && is_integer(source.type()) && size_of(source.type()) == 8)
    decline("'native' 64-bit integers");
  const Array total = sum_into(terms_of(source, request, 0), request.shape);
  const std::int64_t count = source.count() / std::max<std::int64_t>(request.shape.count(), 1);
  const Array average = request.omit_nan ? total / sum_into(equals(source, source), request.shape)
                                         : total / static_cast<double>(count);
  call.give(request.native && is_integer(source.type()) ? convert(average, source.type()) : average);
}

void any_or_all(Call& call) {
  const bool all = call.name == "all";
  Array source = reduced_array(call);
  const ReductionRequest request = read_reduction(call, source.shape(), 1, "a dimension or 'all'");
  if (all && is_float(source.type()) && nan_fails_all(source.shape(), request))
    source = differs(source, 0) & equals(source, source);
  call.give((all ? all_into : any_into)(source, request.shape));
}

void nnz(Call& call) { call.give(count_nonzero(to_array(call[0]))); }

void extreme_of_two(Call& call) {
  if (call.outputs > 1) fail("call:outputCount", "{}: comparing two arrays gives no index", call.name);
  const bool include_nan = call.size() == 3 && is_option(call[2], "includenan");
  constexpr std::string_view forms = "two arrays, or one array, [] and a dimension or 'all'";
  if (is_text(call[1]) && !shape_of(call[1]).is_scalar()) reject_option(call, call[1], forms);
  if (call.size() > 3 || (call.size() == 3 && !include_nan && !is_option(call[2], "omitnan")))
    reject_option(call, call[2], forms);
  Array result = (call.name == "max" ? op::larger : op::smaller)(as_operand(call[0]), as_operand(call[1]));
  if (include_nan && is_float(result.type())) {
    const Array either = op::isnan(as_operand(call[0])) | op::isnan(as_operand(call[1]));
    result =
        where(either, filled(Scalar::of(result.type(), std::numeric_limits<double>::quiet_NaN())), result);
  }
  call.give(std::move(result));
}

// `positions` count from 1 through the reduced dimensions alone.
Array as_linear_indices(const Array& positions, const Shape& source) {
  if (positions.count() == 1) return positions;
  Array rest = positions - 1;
  Array indices = filled(Scalar::of(ElementType::float64, 1), positions.shape());
  for (std::size_t dimension = 0; dimension < source.rank(); ++dimension) {
    const std::int64_t extent = source[dimension];
    const bool reduced = positions.shape()[dimension] == 1;
    const Array along = reduced ? op::mod(rest, static_cast<double>(extent))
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
  std::vector<Array> results = extreme_as_asked(source, request, call.name == "max", call.outputs > 1);
  if (request.linear && call.outputs > 1 && source.count() > 0)
    results[1] = as_linear_indices(results[1], source.shape());
  for (Array& result : results) call.give(std::move(result));
}

const Family reduce_family{
    {"sum", 1, 4, sum},
    {"prod", 1, 4, prod},
    {"sumsq", 1, 4, sumsq},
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

std::vector<Array> extreme_as_asked(const Array& source, const ReductionRequest& request, bool largest,
                                    bool with_positions) {
  const bool is_nothing = request.along_all && source.count() == 0;
  return extreme_into(source, is_nothing ? Shape(Extents(source.shape().rank(), 0)) : request.shape,
                      {largest, request.include_nan, with_positions});
}

double read_norm_order(const Call& call, const Value& value) {
  const double order = is_placeholder(value) ? 2 : real_scalar(value).value_or(0);
  if (!(order > 0)) reject_option(call, value, "a positive order, or Inf");
  return order;
}

}  // namespace gpulab
