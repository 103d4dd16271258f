#include "array/ordering/order_statistics.hpp"

#include <limits>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/primitives.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

using enum ElementType;

Array midpoint(const Array& low, const Array& high) {
  static constexpr ScalarOp middle{"median", "midpoint(a, b, c)", Cost::cheap, &order_statistics_library};
  const Array negatives_up = filled_with(octave_release() >= 9 ? 1 : 0, logical);
  return apply(middle, low.type(), low.shape(), {&low, &high, &negatives_up});
}

}  // namespace

std::pair<Array, Array> around(const Array& sorted, const Array& ranks, std::size_t dimension) {
  static constexpr ScalarOp below{"rank", "floor(a) - 1"};
  static constexpr ScalarOp above{"rank", "ceil(a) - 1"};
  return {take_along(sorted, apply(below, int64, ranks.shape(), {&ranks}), dimension),
          take_along(sorted, apply(above, int64, ranks.shape(), {&ranks}), dimension)};
}

Array median(const Array& source, std::size_t dimension, bool omit_nan) {
  if (source.count() == 0) return missing(source.type(), source.shape().with(dimension, 1));
  const Array sorted = sort_values(source, dimension);
  if (omit_nan && is_float(source.type())) {
    const Array present = op::larger(sum(equals(sorted, sorted), dimension), 1);
    const auto [low, high] = around(sorted, (present + 1) / 2, dimension);
    return midpoint(low, high);
  }
  const std::int64_t length = source.shape()[dimension];
  const Array middle =
      midpoint(slice(sorted, dimension, (length - 1) / 2, 1), slice(sorted, dimension, length / 2, 1));
  const Array last = slice(sorted, dimension, length - 1, 1);
  return is_float(source.type()) ? where(equals(last, last), middle, missing(source.type())) : middle;
}

Array quantiles(const Array& source, const Array& given, std::size_t dimension, std::int64_t method) {
  static constexpr ScalarOp rank{"quantile", "quantile_rank(a, b, c)", Cost::cheap,
                                 &order_statistics_library};
  static constexpr ScalarOp blend{"quantile", "between(a, b, c)", Cost::cheap, &order_statistics_library};
  const ElementType type = float_of(source.type());
  const Shape shape = source.shape().with(dimension, given.count());
  if (source.count() == 0) return missing(type, shape);

  const Array sorted = sort_values(source, dimension);
  const Array probabilities = given.reshaped(Shape{1, 1}.with(dimension, given.count()));
  const Array present = sum(equals(sorted, sorted), dimension);
  const Array rule = int64_constant(method);
  const Array ranks = apply(rank, float64, shape, {&probabilities, &present, &rule});
  auto [low, high] = around(sorted, ranks, dimension);
  low = convert(low, type);
  high = convert(high, type);
  const Array beyond = convert(probabilities * std::numeric_limits<double>::infinity(), type);
  const Array within = apply(blend, type, shape, {&low, &high, &ranks});
  return where((probabilities >= 0) & (probabilities <= 1), within, beyond);
}

Array quartiles_of(const Array& source, std::size_t dimension) {
  return quantiles(source, progression(0.25, 0.5, {1, 2}), dimension);
}

}  // namespace gpulab
