#include "array/linalg/norm.hpp"

#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/declined.hpp"
#include "array/empty_arrays.hpp"
#include "array/libraries.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/svd.hpp"
#include "array/reduce.hpp"
#include "core/dialect.hpp"
#include "runtime/reduction.hpp"

namespace gpulab {

Array euclidean_norm(const Array& a, const Shape& shape) {
  // As a fold, the lengths of short vectors fuse into what reads them.
  static constexpr ScalarOp fold{"EuclideanNorm", "EuclideanNorm", Cost::cheap, &linalg_numbers_library};
  static constexpr Reducer euclidean{"EuclideanNorm", &linalg_numbers_library, &fold};
  return a.count() == 0 ? filled_with(0, real_of(a.type()), shape)
                        : reduce(euclidean, real_of(a.type()), a, shape)[0];
}

Array vector_norm(const Array& a, double p, const Shape& shape) {
  static constexpr Reducer smallest{"SmallestOrNan", &reducers_library};
  if (p == 2 || a.count() == 0) return euclidean_norm(a, shape);
  if (p == INFINITY) return largest_magnitude(a, shape);
  if (p == 0) return sum_into(convert(differs(a, 0), real_of(a.type())), shape);
  const Array sizes = op::abs(a);
  if (p == 1) return sum_into(sizes, shape);
  const Array extreme = p > 0 ? largest_magnitude(a, shape) : reduce(smallest, sizes.type(), sizes, shape)[0];
  if (p == -INFINITY) return extreme;
  const Array total = sum_into(op::power(sizes / extreme, p), shape);
  return where(op::isfinite(extreme) & (extreme > 0), extreme * op::power(total, 1 / p), extreme);
}

Array largest_line_sum(const Array& sums, bool is_of_sparse) {
  static constexpr ScalarOp heeded{"norm", "a == a || b == 0 ? a : R(0)"};
  if (is_of_sparse ? !in_octave() : !in_octave_before(11)) return largest_magnitude(sums);
  const Array positions = sequence(sums.shape());
  return largest_magnitude(apply(heeded, sums.type(), sums.shape(), {&sums, &positions}));
}

Array one_norm(const Array& a) {
  const Array sums = vector_norm(a, 1, a.shape().with(0, 1));
  return a.shape()[1] == 1 ? sums : largest_magnitude(sums, sums.shape().with(1, 1));
}

Array matrix_norm(const Array& a, double p) {
  if (p == 2) return spectral_norm(a);
  if (p == 1 || p == INFINITY) return largest_line_sum(vector_norm(a, 1, a.shape().with(p == 1 ? 0 : 1, 1)));
  if (p > 1) decline("a matrix with p other than 1, 2, Inf or 'fro'");
  fail("call:badArgument", "norm: for a matrix p must be at least 1, got {}", p);
}

Array line_norms(const Array& source, double order, std::size_t dimension) {
  // Before Octave 11 the largest magnitude passes over NaN and keeps the class, and integers' powers
  // saturate.
  if (in_octave_before(11) && order == INFINITY && source.type() != ElementType::logical)
    return max(op::abs(source), dimension);
  const Array lines = as_addends(source);
  const Shape shape = lines.shape().with(dimension, 1);
  if (!in_octave_before(11) || !is_integer(source.type()) || order == 2)
    return vector_norm(as_floats(lines), order, shape);
  const Array powers = op::power(op::abs(lines), order);
  return op::power(sum_into(powers, shape), 1 / order);
}

}  // namespace gpulab
