#include "array/linalg/eig.hpp"

#include "array/declined.hpp"
#include "array/linalg/condensed.hpp"
#include "array/linalg/factors.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/square_system.hpp"
#include "device/buffer.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {
namespace {

Array unpacked(const Array& packed, const Array& values) {
  const Dense matrix = dense_of(packed);
  return record_routine({packed, values}, {values.type(), packed.shape()}, [matrix](Operands& operands) {
    run_kernel(linalg_kernels_library, kernel_name("unpack_pairs", matrix.type),
               threads_over(matrix.rows * matrix.rows),
               {operands.read(0), operands.read(1), matrix.rows, operands.create(0, 2 * matrix.bytes())});
  });
}

Eigensystem general_eigensystem(const Array& a, bool vectors) {
  const Dense matrix = dense_of(a);
  const ElementType complex = complex_of(a.type());
  const std::array results{ResultType{complex, {matrix.rows, 1}}, ResultType{a.type(), a.shape()}};
  const auto parts = record_routine({&a, 1}, {results.data(), vectors ? 2U : 1U}, [=](Operands& operands) {
    const Buffer copy(matrix.bytes());
    device().copy(copy.data(), operands.read(0), copy.bytes());
    numerics::geev(matrix.at(copy.data()), operands.create(0, matrix.rows * size_of(complex)),
                   vectors ? operands.create(1, matrix.bytes()) : nullptr);
  });
  Eigensystem system{parts[0], vectors ? std::optional(parts[1]) : std::nullopt};
  if (is_complex(a.type())) return system;
  if (!is_any(differs(op::imag(system.values), 0))) {
    system.values = op::real(system.values);
  } else if (vectors) {
    system.vectors = unpacked(parts[1], parts[0]);
  }
  return system;
}

}  // namespace

Eigensystem hermitian_eigensystem(const Array& a, bool vectors, Spare spare) {
  constexpr std::int64_t fewest_for_bisection = 256;
  if (!vectors && a.shape()[0] >= fewest_for_bisection && can_condense(a)) return {hermitian_values(a), {}};
  const Dense matrix = dense_of(a);
  const std::array results{ResultType{real_of(a.type()), {matrix.rows, 1}}, ResultType{a.type(), a.shape()}};
  const auto parts = record_routine({&a, 1}, results, [=](Operands& operands) {
    void* values = operands.create(0, matrix.rows * size_of(real_of(matrix.type)));
    void* copy = spare == Spare::yes ? operands.reuse(1, 0) : operands.create(1, matrix.bytes());
    if (copy != operands.read(0)) device().copy(copy, operands.read(0), matrix.bytes());
    numerics::heevd(matrix.at(copy), values, vectors);
  });
  return {parts[0], vectors ? std::optional(parts[1]) : std::nullopt};
}

bool is_finite_hermitian(std::string_view name, const Array& a) {
  const Structure structure = structure_of(a);
  if (!structure.finite) fail("value:notFinite", "{}: the matrix must not hold Inf or NaN", name);
  return structure.hermitian;
}

Eigensystem scaled_eigensystem(const Array& a, bool hermitian, bool vectors) {
  const auto [unit, scale] = scaled(a);
  Eigensystem system = hermitian ? hermitian_eigensystem(unit, vectors) : general_eigensystem(unit, vectors);
  system.values = system.values * scale;
  return system;
}

Eigensystem eigensystem(std::string_view name, const Array& a, bool vectors) {
  return scaled_eigensystem(a, is_finite_hermitian(name, a), vectors);
}

// With b = L * L', the values are those of L \ a / L'.
Eigensystem definite_pencil(std::string_view name, const Array& a, const Array& b, bool vectors) {
  if (!is_finite_hermitian(name, a) || !is_finite_hermitian(name, b)) decline("a pair that is not Hermitian");
  const CholeskyFactor factor = cholesky_factor(b);
  if (factor.failed_at != 0) decline("a second matrix that is not positive definite");
  const auto divided = [&](Transpose transpose, const Array& sides) {
    return triangular_solution(factor.packed, Triangle::lower, transpose, sides);
  };
  Eigensystem system =
      scaled_eigensystem(divided(Transpose::none, adjoint(divided(Transpose::none, a))), true, vectors);
  if (vectors) system.vectors = divided(Transpose::conjugate, *system.vectors);
  return system;
}

// The rows of the inverse of the right vectors; cuSOLVER computes no left ones.
Array left_vectors(const Array& right) {
  const SquareSystem system(right);
  if (!(system.rough_rcond() > 64 * epsilon_of(right.type())))
    decline("the left vectors of a defective matrix");
  const Array left = adjoint(system.inverse());
  return left / euclidean_norm(left, {1, left.shape()[1]});
}

}  // namespace gpulab
