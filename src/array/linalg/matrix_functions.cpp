#include "array/linalg/matrix_functions.hpp"

#include <cmath>
#include <limits>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/eig.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/product.hpp"
#include "array/linalg/solve.hpp"
#include "array/linalg/square_system.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

struct EvenPowers {
  explicit EvenPowers(const Array& a)
      : second(product(a, a)), fourth(product(second, second)), sixth(product(second, fourth)) {}

  Array second, fourth, sixth;
};

struct Terms {
  Array even, odd;
};

// The terms of the [13/13] Pade approximant to the exponential.
Terms approximant_terms(const Array& a, const EvenPowers& powers) {
  constexpr int degree = 13;
  std::array<double, degree + 1> weights = {1};
  for (int k = 1; k <= degree; ++k)
    weights[k] = weights[k - 1] * (degree + 1 - k) / (k * (2 * degree + 1 - k));
  const auto combined = [&](int first) {
    return weights[first] * powers.second + weights[first + 2] * powers.fourth +
           weights[first + 4] * powers.sixth;
  };
  const Array unit = identity(a.type(), a.shape()[0], a.shape()[0]);
  const auto alternate_terms = [&](int first) {
    return product(powers.sixth, combined(first + 8)) + combined(first + 2) + weights[first] * unit;
  };
  return {alternate_terms(0), product(a, alternate_terms(1))};
}

Array approximant(const Terms& terms) {
  const std::int64_t order = terms.odd.shape()[0];
  return SquareSystem(terms.even - terms.odd).solve(2 * terms.odd) + identity(terms.odd.type(), order, order);
}

// V * diag(values) / V
Array recomposed(const Eigensystem& system, const Array& values) {
  return right_solution(*system.vectors * transposed(values), *system.vectors);
}

}  // namespace

Array whole_power(Array base, double exponent) {
  std::optional<Array> result;
  // The grouping decides where an Inf becomes NaN, and Octave sets one factor aside first.
  if (in_octave() && exponent >= 1 && exponent <= std::numeric_limits<int>::max()) {
    result = base;
    exponent -= 1;
  }
  for (; exponent >= 1; exponent = std::floor(exponent / 2)) {
    if (std::fmod(exponent, 2) == 1) result = result ? product(base, *result) : base;
    if (exponent >= 2) base = product(base, base);
  }
  return result ? *result : identity(base.type(), base.shape()[0], base.shape()[0]);
}

// Scaling and squaring. As Al-Mohy and Higham advise, the scale comes from the norms of powers, so that a
// few large elements do not cost accuracy in all the others.
Array exponential(const Array& a) {
  constexpr double reach = 4.25;
  if (a.count() <= 1) return op::exp(a);
  const Structure structure = structure_of(a);
  if (structure.upper && structure.lower) {
    return diagonal_matrix(op::exp(diagonal_of(a)), a.shape()[0], a.shape()[0]);
  }
  double size = read_number(one_norm(a));
  if (!std::isfinite(size)) return filled_with(NAN, a.type(), a.shape());
  std::optional<EvenPowers> powers(std::in_place, a);
  if (size > reach) {
    const double fourth = std::pow(read_number(one_norm(powers->fourth)), 1.0 / 4);
    const double sixth = std::pow(read_number(one_norm(powers->sixth)), 1.0 / 6);
    if (std::isfinite(fourth + sixth)) size = std::max(fourth, sixth);
  }
  const double parts = size <= reach ? 1 : std::exp2(std::ceil(std::log2(size / reach)));
  const Terms terms = [&] {
    const Array part = parts > 1 ? a / parts : a;
    if (parts > 1) powers.emplace(part);
    return approximant_terms(part, *powers);
  }();
  // Each power's memory goes once the last term has read it.
  powers.reset();
  Array result = approximant(terms);
  for (int squarings = std::ilogb(parts); squarings > 0; --squarings) result = product(result, result);
  return result;
}

Array fractional_power(const Array& a, const Array& exponent) {
  const Eigensystem system = eigensystem("mpower", a, true);
  const Array& values = system.values;
  const bool stays_real = !is_complex(a.type()) && !is_complex(exponent.type()) &&
                          !is_any(equals(op::imag(values), 0) & (op::real(values) < 0));
  const Array bases = stays_real ? values : convert(values, complex_of(values.type()));
  const Array power = recomposed(system, op::power(bases, exponent));
  return stays_real ? op::real(power) : power;
}

Array power_of_scalar(const Array& base, const Array& a) {
  if (is_any(equals(base, 0))) {
    const Eigensystem system = eigensystem("mpower", a, true);
    return recomposed(system, op::power(base, system.values));
  }
  const bool is_negative = !is_complex(base.type()) && read_number(base) < 0;
  return exponential(op::log(is_negative ? convert(base, complex_of(base.type())) : base) * a);
}

}  // namespace gpulab
