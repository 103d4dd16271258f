// The element-wise functions, by name and as operators. All expand their operands; a plain number is a
// double.
#pragma once

#include <optional>

#include "array/array_or_scalar.hpp"
#include "array/elementwise_rows.hpp"

namespace gpulab {

struct Unary {
  static constexpr std::size_t arity = 1;
  const Row& row;

  Array operator()(const ArrayOrScalar& operand) const;

  // The operand, if `result` is this function of it and is still pending.
  std::optional<Array> under(const Array& result) const;
};

struct Binary {
  static constexpr std::size_t arity = 2;
  const Row& row;

  Array operator()(const ArrayOrScalar& first, const ArrayOrScalar& second) const;
};

// The rows that C++ code calls, as in op::abs(a).
namespace op {
extern const Unary abs, atanh, bitcmp, conj, cos, deg2rad, eps, erfcinv, exp, exponent, factorial, floor,
    fraction, imag, isfinite, isinf, isna, isnan, log, log10, log2, logical_not, nextpow2, rad2deg, real,
    round, sin, sqrt, tanh, uminus;
extern const Binary atan2, bitshift, divide_down, divide_up, eq, ge, gt, hypot, idivide, larger, ldivide, le,
    logical_and, logical_or, lt, minus, mod, ne, pair, plus, power, rdivide, scaled, smaller, times;
}  // namespace op

inline Array operator+(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::plus(a, b); }
inline Array operator-(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::minus(a, b); }
inline Array operator*(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::times(a, b); }
inline Array operator/(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::rdivide(a, b); }
inline Array operator<(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::lt(a, b); }
inline Array operator<=(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::le(a, b); }
inline Array operator>(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::gt(a, b); }
inline Array operator>=(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::ge(a, b); }
inline Array equals(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::eq(a, b); }
inline Array differs(const ArrayOrScalar& a, const ArrayOrScalar& b) { return op::ne(a, b); }
inline Array operator&(const Array& a, const Array& b) { return op::logical_and(a, b); }
inline Array operator|(const Array& a, const Array& b) { return op::logical_or(a, b); }
inline Array operator!(const Array& a) { return op::logical_not(a); }
inline Array operator-(const Array& a) { return op::uminus(a); }

// Whether real operands have a result that is complex somewhere. The first goes by the row, and by the
// last operand if the host has it. The second waits for the device; a row of one operand takes it twice.
bool may_leave_reals(const Row& row, const Scalar* last);
bool leaves_reals(const Row& row, const ArrayOrScalar& first, const ArrayOrScalar& second);

// The check of real operands that would need a complex result under `condition`.
constexpr Check needs_complex(std::string_view condition) {
  return {condition, "value:needsComplex",
          "the result is complex for some of these real elements. Use complex(x) as the argument"};
}

// `chosen` where `condition` holds and `otherwise` elsewhere; those two have one type.
Array where(const Array& condition, const Array& chosen, const Array& otherwise);

// The size that implicit expansion gives.
Shape expanded_shape(std::string_view name, const Shape& first, const Shape& second);

}  // namespace gpulab
