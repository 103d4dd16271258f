#include "array/cheaper_formulas.hpp"

#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/elementwise_rows.hpp"
#include "array/libraries.hpp"
#include "array/realness.hpp"

namespace gpulab {
namespace {

// These exponents are common enough, and so much cheaper, that they belong to a kernel's structure.
const ScalarOp* fixed_power(ElementType type, const Scalar* scalar) {
  static constexpr ScalarOp square = keeping_nan({"power", "a * a", Cost::cheap, &numbers_library});
  static constexpr ScalarOp cube = keeping_nan({"power", "a * a * a", Cost::cheap, &numbers_library});
  static constexpr ScalarOp reciprocal = keeping_nan({"power", "R(1) / a", Cost::division, &numbers_library});
  static constexpr ScalarOp root =
      keeping_nan({"power", "sqrt(a + R(0))", Cost::division, nullptr, needs_complex("a < 0")});
  if (scalar == nullptr || !is_float(type)) return nullptr;
  if (scalar->type() != ElementType::float64 && scalar->type() != real_of(type)) return nullptr;
  const double value = scalar->real();
  if (value == 0.5) return is_complex(type) ? nullptr : &root;
  return value == 2 ? &square : value == 3 ? &cube : value == -1 ? &reciprocal : nullptr;
}

}  // namespace

Array power(const ArrayOrScalar& base, const ArrayOrScalar& exponent) {
  const ScalarOp* fixed = fixed_power(base.type(), exponent.scalar());
  if (fixed == nullptr) return op::power(base, exponent);
  if (base.array() == nullptr) return power(filled(*base.scalar()).as_staying_complex(), exponent);
  const Array& a = *base.array();
  if (!may_be_real(a)) return apply(*fixed, a.type(), a.shape(), {&a});
  // The rows keep real what acts as real.
  const double value = exponent.scalar()->real();
  return value == -1 ? 1 / a : value == 2 ? a * a : a * a * a;
}

std::optional<Array> magnitude_against(const Row& comparison, const Array& size, const Scalar& bound) {
  static constexpr ScalarOp below{"abs", "magnitude_against<false>(a, b)", Cost::cheap, &numbers_library};
  static constexpr ScalarOp above{"abs", "magnitude_against<true>(a, b)", Cost::cheap, &numbers_library};
  const std::optional<Array> values = op::abs.under(size);
  const bool suits = values && is_complex(values->type()) &&
                     (bound.type() == ElementType::float64 || bound.type() == size.type()) &&
                     bound.real() > 1e-15 && bound.real() < 1e15;
  if (!suits) return std::nullopt;
  const Array reciprocal = filled_with(1 / bound.real(), size.type());
  const bool is_below = &comparison == &op::lt.row || &comparison == &op::le.row;
  return apply(is_below ? below : above, size.type(), size.shape(), {&*values, &reciprocal});
}

}  // namespace gpulab
