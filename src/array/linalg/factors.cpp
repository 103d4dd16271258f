#include "array/linalg/factors.hpp"

#include <algorithm>

#include "array/creation.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/product.hpp"
#include "array/slices.hpp"
#include "runtime/assignment.hpp"
#include "runtime/routine.hpp"

namespace gpulab {
namespace {

// cuSOLVER applies reflectors with a workspace of hundreds of columns, whatever the matrix has.
bool is_tall_and_thin(const Array& a) {
  const std::int64_t rows = a.shape()[0];
  return rows >= 1 << 11 && a.shape()[1] <= std::min<std::int64_t>(256, rows / 16);
}

// Q is I - V * T * V', where T is (I + diag(tau) * triu(V' * V, 1)) \ diag(tau).
Array reflected_by_products(const QrFactors& factors, Transpose transpose, const Array& b) {
  const auto [type, rows, columns, pages, data] = dense_of(factors.packed);
  const Array across = subscripts_along(1, columns);
  const Array v = where(subscripts_along(0, rows) > across, factors.packed, identity(type, rows, columns));
  const Array coupling = where(subscripts_along(0, columns) < across, factors.tau * product(adjoint(v), v),
                               identity(type, columns, columns));
  const Array t = triangular_solution(coupling, Triangle::upper, Transpose::none,
                                      diagonal_matrix(factors.tau, columns, columns));
  return b - product(v, product(transpose == Transpose::none ? t : adjoint(t), product(adjoint(v), b)));
}

}  // namespace

LuFactors lu_factors(const Array& a) {
  const Dense matrix = dense_of(a);
  const Array largest = largest_magnitude(a);
  const std::array results{ResultType{a.type(), a.shape()},
                           ResultType{ElementType::int64, {matrix.diagonal_length(), 1}}};
  const auto parts = record_routine({&a, 1}, results, [matrix](Operands& operands) {
    void* pivots = operands.create(1, matrix.diagonal_length() * sizeof(std::int64_t));
    numerics::getrf(matrix.at(operands.modify(0, 0)), static_cast<std::int64_t*>(pivots));
  });
  // cuSOLVER turns a NaN into 0. In the last pivot it reaches every solution and the determinant.
  static constexpr ScalarOp with_nan{"lu", "b == b ? a : R(b)"};
  static constexpr ScalarOp in_range{"lu", "a > b && a <= c ? a : b + 1"};
  const std::int64_t steps = matrix.diagonal_length();
  const Layout corner((steps - 1) * (matrix.rows + 1));
  const Array last = view(parts[0], corner, {1, 1});
  const Array step = subscripts_along(0, steps);
  const Array rows = int64_constant(matrix.rows);
  return {assign(parts[0], corner, apply(with_nan, a.type(), {1, 1}, {&last, &largest})),
          apply(in_range, ElementType::int64, step.shape(), {&parts[1], &step, &rows})};
}

CholeskyFactor cholesky_factor(const Array& a) {
  const Dense matrix = dense_of(a);
  const std::array results{ResultType{a.type(), a.shape()}, ResultType{ElementType::int32, {1, 1}}};
  const auto parts = record_routine({&a, 1}, results, [matrix](Operands& operands) {
    void* failed_at = operands.create(1, sizeof(std::int32_t));
    numerics::potrf(matrix.at(operands.modify(0, 0)), static_cast<std::int32_t*>(failed_at));
  });
  std::int32_t failed_at = 0;
  download(parts[1], &failed_at);
  return {parts[0], failed_at};
}

Array triangular_solution(const Array& a, Triangle triangle, Transpose transpose, const Array& b) {
  return record_routine(
      {a, b}, {b.type(), b.shape()}, [=, matrix = dense_of(a), sides = dense_of(b)](Operands& operands) {
        numerics::trsm(matrix.at(operands.read(0)), triangle, transpose, sides.at(operands.modify(0, 1)));
      });
}

QrFactors qr_factors(const Array& a) {
  const Dense matrix = dense_of(a);
  // A library's workspace has up to a thousand rows, however few the matrix has. The leading square fixes Q.
  if (matrix.columns > 2 * matrix.rows) {
    const QrFactors square = qr_factors(leading_block(a, matrix.rows, matrix.rows));
    const Array turned = product(adjoint(square.q(matrix.rows)), a);
    return {assign(turned, Layout::dense(square.packed.count()), square.packed), square.tau};
  }
  const std::array results{ResultType{a.type(), a.shape()},
                           ResultType{a.type(), {matrix.diagonal_length(), 1}}};
  const auto parts = record_routine({&a, 1}, results, [matrix](Operands& operands) {
    void* tau = operands.create(1, matrix.diagonal_length() * size_of(matrix.type));
    numerics::geqrf(matrix.at(operands.modify(0, 0)), tau);
  });
  return {parts[0], parts[1]};
}

Array QrFactors::q(std::int64_t columns) const {
  const std::int64_t rows = packed.shape()[0];
  if (is_tall_and_thin(packed)) return times(Transpose::none, identity(packed.type(), rows, columns));
  const Array reflectors = padded(leading_block(packed, rows, tau.count()), rows, columns);
  return record_routine({reflectors, tau}, {packed.type(), reflectors.shape()},
                        [matrix = dense_of(reflectors), count = tau.count()](Operands& operands) {
                          numerics::ungqr(matrix.at(operands.modify(0, 0)), count, operands.read(1));
                        });
}

Array QrFactors::r(std::int64_t rows) const {
  return triangle_of(leading_block(packed, rows, packed.shape()[1]), Triangle::upper);
}

Array QrFactors::times(Transpose transpose, const Array& b) const {
  if (is_tall_and_thin(packed)) return reflected_by_products(*this, transpose, b);
  return record_routine({packed, tau, b}, {b.type(), b.shape()},
                        [transpose, matrix = dense_of(packed), sides = dense_of(b)](Operands& operands) {
                          numerics::unmqr(matrix.at(operands.read(0)), operands.read(1), transpose,
                                          sides.at(operands.modify(0, 2)));
                        });
}

Scaled scaled(const Array& a) {
  static constexpr ScalarOp power_below{"scale", "a == 0 ? a : isfinite(a) ? ldexp(R(1), ilogb(a)) : a - a"};
  const Array largest = largest_magnitude(a, with_pages_of(a.shape(), 1, 1));
  const Array scale = apply(power_below, largest.type(), largest.shape(), {&largest});
  return {scaled_by(a, scale), scale};
}

Array scaled_by(const Array& a, const Array& scale) {
  static constexpr ScalarOp divided{"scale", "b > 0 ? a / b : c", Cost::division, &linalg_numbers_library};
  const Array stand_in = identity(a.type(), a.shape()[0], a.shape()[1]);
  return apply(divided, a.type(), a.shape(), {&a, &scale, &stand_in});
}

}  // namespace gpulab
