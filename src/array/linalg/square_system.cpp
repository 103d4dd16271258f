#include "array/linalg/square_system.hpp"

#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/factors.hpp"
#include "array/linalg/norm.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "core/host.hpp"

namespace gpulab {

SquareSystem::SquareSystem(const Array& a) : SquareSystem(a, Method::lu) {
  const Structure structure = structure_of(a);
  hermitian_ = structure.hermitian;
  if ((structure.upper || structure.lower) && !structure.zero_on_diagonal) {
    method_ = structure.upper ? Method::upper : Method::lower;
    return;
  }
  if (hermitian_ && structure.positive_diagonal && structure.finite) {
    if (const CholeskyFactor factor = cholesky_factor(a); factor.failed_at == 0) {
      method_ = Method::cholesky;
      factors_ = factor.packed;
      return;
    }
  }
  const LuFactors factors = lu_factors(a);
  factors_ = factors.packed;
  pivots_ = factors.pivots;
}

Array SquareSystem::solve(const Array& b, Transpose transpose) const {
  if (method_ == Method::cholesky) {
    const Array half = triangular_solution(factors_, Triangle::lower, Transpose::none, b);
    return triangular_solution(factors_, Triangle::lower, Transpose::conjugate, half);
  }
  if (method_ != Method::lu) {
    return triangular_solution(factors_, method_ == Method::upper ? Triangle::upper : Triangle::lower,
                               transpose, b);
  }
  return record_routine({factors_, *pivots_, b}, {b.type(), b.shape()},
                        [transpose, matrix = dense_of(factors_), sides = dense_of(b)](Operands& operands) {
                          numerics::getrs(matrix.at(operands.read(0)),
                                          static_cast<const std::int64_t*>(operands.read(1)), transpose,
                                          sides.at(operands.modify(0, 2)));
                        });
}

// Later calls choose their method by exact symmetry, so the inverse keeps it.
Array SquareSystem::inverse() const {
  const std::int64_t order = matrix_.shape()[0];
  const Array solution = solve(identity(matrix_.type(), order, order));
  return hermitian_ ? solution * 0.5 + adjoint(solution) * 0.5 : solution;
}

Array SquareSystem::gradient_at(const Array& y) const {
  static constexpr ScalarOp direction{"sign", "a == 0 ? R(1) : a / magnitude(a)", Cost::division,
                                      &linalg_numbers_library};
  return solve(apply(direction, y.type(), y.shape(), {&y}), Transpose::conjugate);
}

// Higham's estimate. It takes every step, which costs less than waiting to learn whether to stop.
double SquareSystem::rcond() const {
  const ElementType type = matrix_.type();
  const std::int64_t order = matrix_.shape()[0];
  const auto length = static_cast<double>(order);
  if (!std::isfinite(read_number(largest_magnitude(matrix_)))) return NAN;
  if (has_zero_pivot()) return 0;

  Array y = solve(filled_with(1 / length, type, {order, 1}));
  Array estimate = one_norm(y);
  const auto consider = [&](const Array& bound) {
    estimate = where(op::isnan(bound) | (bound > estimate), bound, estimate);
  };
  const Array positions = progression(1, 1, {order, 1});
  for (int step = 0; step < 4; ++step) {
    const Array steepest = extreme_into(op::abs(gradient_at(y)), {1, 1}, {.with_positions = true})[1];
    y = solve(convert(equals(positions, steepest), type));
    consider(one_norm(y));
  }
  const Array signs = 2 * op::mod(positions, 2) - 1;
  const Array alternating = signs * progression(1, 1 / std::max(length - 1, 1.0), {order, 1});
  consider(one_norm(solve(convert(alternating, type))) * (2 / (3 * length)));
  const double condition = read_number(estimate * one_norm(matrix_));
  return std::isfinite(condition) ? 1 / condition : 0;
}

// One step from an irregular start finds a nearly null vector, if there is one.
double SquareSystem::rough_rcond() const {
  static constexpr ScalarOp irregular{"rcond", "R(1 + (a * 7919 % 1009) / 1009.0)"};
  const Array positions = subscripts_along(0, matrix_.shape()[0]);
  const Array start = apply(irregular, matrix_.type(), positions.shape(), {&positions});
  const double rough = 1 / read_number(largest_magnitude(gradient_at(solve(start))) * one_norm(matrix_));
  return std::isfinite(rough) && rough > 64 * epsilon_of(matrix_.type()) ? rough : rcond();
}

void warn_if_singular(double rcond, ElementType type) {
  if (!(rcond > epsilon_of(type) / 2)) host().warn_singular(rcond);
}

}  // namespace gpulab
