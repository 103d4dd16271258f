// A square matrix, factored as its structure allows, with an estimate of its condition.
#pragma once

#include <optional>

#include "array/linalg/factors.hpp"
#include "array/linalg/matrix.hpp"
#include "array/signal/interpolant.hpp"

namespace gpulab {

class SquareSystem {
 public:
  // Looks at the matrix, so it waits for the device.
  explicit SquareSystem(const Array& a);

  // For a matrix that is known to be upper triangular.
  static SquareSystem upper(const Array& a) { return {a, Method::upper}; }

  // op(a) \ b, where `b` has the matrix's type.
  Array solve(const Array& b, Transpose transpose = Transpose::none) const;
  Array inverse() const;

  // The reciprocal condition in the 1-norm, as LAPACK estimates it: 0 after a zero pivot, NaN if the
  // matrix is not finite. Both wait for the device; the rough one is as exact only where it is tiny.
  double rcond() const;
  double rough_rcond() const;

  bool is_triangular() const { return method_ == Method::upper || method_ == Method::lower; }

  // It waits for the device.
  bool has_zero_pivot() const { return is_any(equals(diagonal_of(factors_), 0)); }

 private:
  enum class Method : std::uint8_t { upper, lower, cholesky, lu };

  SquareSystem(const Array& a, Method method) : matrix_(a), factors_(a), method_(method) {}

  // A step of Hager's ascent on norm(a \ x, 1): its gradient, given y = a \ x.
  Array gradient_at(const Array& y) const;

  Array matrix_;
  Array factors_;
  std::optional<Array> pivots_;
  Method method_;
  bool hermitian_ = false;
};

// Gives the host's warning if a matrix of `type` with that condition is singular to working precision.
void warn_if_singular(double rcond, ElementType type);

}  // namespace gpulab
