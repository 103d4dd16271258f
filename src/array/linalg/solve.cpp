#include "array/linalg/solve.hpp"

#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/factors.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/square_system.hpp"
#include "array/linalg/svd.hpp"
#include "core/dialect.hpp"
#include "runtime/reduction.hpp"

namespace gpulab {
namespace {

// Octave keeps every singular value down to half a rounding of the largest. So near that limit rounding
// decides the rank, unless the matrix owes its condition to columns of unlike lengths.
bool is_only_badly_scaled(const Array& r) {
  const double epsilon = epsilon_of(r.type());
  if (!(SquareSystem::upper(r / euclidean_norm(r, r.shape().with(0, 1))).rough_rcond() > 32 * epsilon))
    return false;
  return read_number(spectral_norm(r) * spectral_norm(SquareSystem::upper(r).inverse())) < 2 / epsilon;
}

// A tall matrix is Q * R, and a wide one R' * Q'.
Array least_squares(const Array& a, const Array& b) {
  const bool wide = a.shape()[0] < a.shape()[1];
  const std::int64_t order = dense_of(a).diagonal_length();
  const std::int64_t sides = b.shape()[1];
  std::optional factors = qr_factors(wide ? adjoint(a) : a);
  const Array r = factors->r(order);
  const Array reduced = wide ? b : leading_block(factors->times(Transpose::conjugate, b), order, sides);
  if (!wide) {
    evaluate(reduced);
    factors.reset();  // so that its memory goes once `r` is stored
  }
  const SquareSystem triangle = SquareSystem::upper(r);
  const double estimate = triangle.rough_rcond();
  if (std::isnan(estimate) && in_octave() && std::isinf(read_number(largest_magnitude(a))))
    return filled_with(0, a.type(), {a.shape()[1], sides});
  const Array x =
      estimate > 32 * epsilon_of(a.type()) || (estimate > 0 && in_octave() && is_only_badly_scaled(r))
          ? triangle.solve(reduced, wide ? Transpose::conjugate : Transpose::none)
          : shortest_solution(wide ? adjoint(r) : r, reduced);
  return wide ? factors->times(Transpose::none, padded(x, a.shape()[1], sides)) : x;
}

}  // namespace

Array solution(const Array& a, const Array& b) {
  const ElementType type = common_float(a.type(), b.type());
  if (a.count() == 0 || b.count() == 0) return filled_with(0, type, {a.shape()[1], b.shape()[1]});
  const Array matrix = convert(a, type);
  const Array sides = convert(b, type);
  if (a.shape()[0] != a.shape()[1]) return least_squares(matrix, sides);
  const SquareSystem system(matrix);
  const double estimate = system.rough_rcond();
  warn_if_singular(estimate, type);
  return estimate == 0 && system.has_zero_pivot() ? shortest_solution(matrix, sides) : system.solve(sides);
}

Array right_solution(const Array& b, const Array& a) {
  return transposed(solution(transposed(a), transposed(b)));
}

Array inverse_of(const SquareSystem& system, const Array& a, double rcond) {
  // Octave gives NaN throughout for a NaN, and else Inf for an Inf.
  if (std::isnan(rcond) && in_octave() && !system.is_triangular())
    return convert(expand(largest_magnitude(a), a.shape()), a.type());
  return rcond == 0 ? filled_with(INFINITY, a.type(), a.shape()) : system.inverse();
}

Array inverse(const Array& a) {
  if (a.count() <= 1)
    return is_complex(a.type()) ? where(equals(a, 0), filled_with(INFINITY, a.type()), 1 / a) : 1 / a;
  const SquareSystem system(a);
  const double estimate = system.rough_rcond();
  warn_if_singular(estimate, a.type());
  return inverse_of(system, a, estimate);
}

Array determinant(const Array& a) {
  static constexpr Reducer scaled_product{"ScaledProduct", &linalg_numbers_library};
  static constexpr ScalarOp signed_pivot{"det", "b == c + 1 ? a : -a", Cost::cheap, &linalg_numbers_library};
  if (a.count() <= 1) return a.count() == 0 ? filled_with(1, a.type()) : copy_of(a, a.shape());
  const LuFactors factors = lu_factors(a);
  const Array diagonal = diagonal_of(factors.packed);
  const Array rows = sequence(diagonal.shape());
  const Array terms = apply(signed_pivot, a.type(), diagonal.shape(), {&diagonal, &factors.pivots, &rows});
  return std::move(reduce(scaled_product, a.type(), terms, {1, 1}).front());
}

}  // namespace gpulab
