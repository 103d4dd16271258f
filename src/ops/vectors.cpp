// Functions of the vectors that lie along one dimension: differences, products and lengths.
#include <algorithm>
#include <cmath>

#include "ops/arguments.hpp"
#include "ops/compose.hpp"
#include "ops/convert.hpp"
#include "ops/linalg/norm.hpp"
#include "ops/reduce.hpp"

namespace gpulab {
namespace {

void diff(Call& call) {
  Array result = to_array(call[0]);
  if (result.type() == ElementType::logical) result = convert(result, ElementType::float64);
  const bool has_order = call.size() > 1 && !is_placeholder(call[1]);
  std::int64_t order = has_order ? whole_number(call, call[1], "the order") : 1;
  if (order < 0) fail("call:badArgument", "diff: the order must not be negative, got {}", order);
  const bool is_given = call.size() > 2;
  const std::size_t given = is_given ? dimension_of(call, call[2]) : 0;
  for (; order > 0; --order) {
    if (!is_given && result.count() == 1) return call.give(filled(Scalar::of(result.type(), 0), Shape()));
    const std::size_t dimension = is_given ? given : result.shape().first_non_singleton();
    const std::int64_t count = result.shape()[dimension] - 1;
    if (count < 0) break;
    result = slice(result, dimension, 1, count) - slice(result, dimension, 0, count);
  }
  call.give(std::move(result));
}

// Two vectors of one length count as having one size, unless a dimension is named.
std::pair<Array, Array> operands_of_one_size(const Call& call) {
  const Array a = to_array(call[0]);
  const Array b = to_array(call[1]);
  const bool vectors =
      call.size() == 2 && a.shape().is_vector() && b.shape().is_vector() && a.count() == b.count();
  if (a.shape() == b.shape()) return {a, b};
  if (!vectors) {
    fail("size:mismatch", "{}: sizes must agree, got {} and {}", call.name, to_string(a.shape()),
         to_string(b.shape()));
  }
  return {a.reshaped({1, a.count()}), b.reshaped({1, b.count()})};
}

void dot(Call& call) {
  const auto [a, b] = operands_of_one_size(call);
  const Array products = (is_complex(a.type()) ? elementwise("conj", a) : a) * b;
  const Shape shape = read_reduction(call, a.shape(), 2, "a dimension").shape;
  call.give(sum_into(convert(products, float_of(products.type())), shape));
}

void cross(Call& call) {
  const auto [a, b] = operands_of_one_size(call);
  const Extents& extents = a.shape().extents();
  const std::size_t dimension =
      call.size() > 2 ? dimension_of(call, call[2]) : std::ranges::find(extents, 3) - extents.begin();
  if (a.shape()[dimension] != 3) {
    fail("size:mismatch", "cross: needs 3 elements along the dimension, got arrays of size {}",
         to_string(a.shape()));
  }
  const auto term = [&, &a = a, &b = b](std::int64_t i, std::int64_t j) {
    return slice(a, dimension, i, 1) * slice(b, dimension, j, 1);
  };
  call.give(invoke("cat", {whole(dimension + 1), term(1, 2) - term(2, 1), term(2, 0) - term(0, 2),
                           term(0, 1) - term(1, 0)}));
}

void sumsq(Call& call) {
  const Array source = to_array(call[0]);
  call.give(
      sum_into(squared_magnitudes(source), read_reduction(call, source.shape(), 1, "a dimension").shape));
}

void vecnorm(Call& call) {
  const Array source = to_array(call[0]);
  const bool has_order = call.size() > 1 && !is_placeholder(call[1]);
  const double order = has_order ? real_scalar(call[1]).value_or(0) : 2;
  if (!(order > 0)) reject_option(call, call[1], "a positive order, or Inf");
  const std::size_t dimension =
      call.size() > 2 ? dimension_of(call, call[2]) : source.shape().first_non_singleton();
  call.give(vector_norm(convert(source, float_of(source.type())), order, source.shape().with(dimension, 1)));
}

const Family family{
    {"diff", 1, 3, diff},   {"dot", 2, 3, dot},         {"cross", 2, 3, cross},
    {"sumsq", 1, 2, sumsq}, {"vecnorm", 1, 3, vecnorm},
};

}  // namespace
}  // namespace gpulab
