// svd, pagesvd, pinv and rank.
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/condensed.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/product.hpp"
#include "array/linalg/svd.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/linalg/arguments.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

Array default_tolerance(const Array& a, const Array& values) {
  return largest_of(values) *
         (static_cast<double>(std::max(a.shape()[0], a.shape()[1])) * epsilon_of(a.type()));
}

double tolerance_argument(const Call& call) {
  const std::optional<double> tolerance = real_scalar(call[1]);
  if (!tolerance) reject_option(call, call[1], "a tolerance, which is a real scalar");
  return *tolerance;
}

void svd(Call& call) {
  const bool paged = call.name == "pagesvd";
  const Array a = paged ? float_argument(call, call[0]) : finite_matrix_argument(call);
  bool economy = false;
  bool as_vector = call.outputs == 1;
  for (const Value& option : call.arguments.subspan(1)) {
    if (is_option(option, "vector") || is_option(option, "matrix")) {
      as_vector = is_option(option, "vector");
    } else if (is_option(option, "econ")) {
      economy = true;
    } else if (&option == &call[1] && !is_text(option) && shape_of(option).is_scalar()) {
      economy = !is_wide(a);
    } else {
      reject_option(call, option, "'econ' or 0, and 'vector' or 'matrix'");
    }
  }
  const auto arranged = [&](const Array& values) {
    const std::int64_t count = values.shape()[0];
    return as_vector
               ? values
               : diagonal_matrix(values, economy ? count : a.shape()[0], economy ? count : a.shape()[1]);
  };
  if (call.outputs == 1) return call.give(arranged(singular_values(a)));
  const Svd parts = svd_of(a, economy);
  const auto vectors = [&](const Array& basis) {
    if (!paged || a.count() == 0) return basis;
    return where(op::isnan(largest_of(parts.values)), filled_with(NAN, a.type()), basis);
  };
  call.give(vectors(parts.u));
  call.give(arranged(parts.values));
  call.give(vectors(parts.v));
}

// Takes a matrix, and a function that gives [first, count] from its singular values. Gives those of the
// singular vectors on each side that the remaining arguments name, 'left' or 'right', and then the values.
void singular_vectors(Call& call) {
  const Array a = matrix_argument(call, call[0]);
  if (a.count() > 0 && !std::isfinite(read_number(largest_magnitude(a))))
    fail("value:notFinite", "the matrix must not hold Inf or NaN");
  const auto spaces = a.count() > 0 ? std::optional(SingularSpaces(a)) : std::nullopt;
  const Array values = spaces ? spaces->values() : singular_values(a);
  const Value chosen = (*std::get<Handle>(call[1]))(std::array<Value, 1>{values}, 1).front();
  const Extents range = whole_numbers(call, chosen, "the range");
  for (const Value& word : call.arguments.subspan(2)) {
    const Side side = is_option(word, "left") ? Side::left : Side::right;
    const Array vectors = spaces && range[1] > 0
                              ? spaces->vectors(side, range[0] - 1, range[1])
                              : identity(a.type(), a.shape()[side == Side::left ? 0 : 1], range[1]);
    evaluate(vectors);
    call.give(vectors);
  }
  call.give(values);
}

void pinv(Call& call) {
  const Array a = matrix_argument(call, call[0]);
  const double given = call.size() > 1 ? tolerance_argument(call) : 0;
  if (!(given >= 0)) fail("call:badArgument", "pinv: the tolerance must not be negative, got {}", given);
  if (a.count() == 0)
    return call.give(in_octave() ? filled_with(0, ElementType::float64, {0, 0}) : transposed(a));
  const auto [u, values, v] = svd_of(a, true);
  const Array tolerance = given > 0 ? filled_with(given, values.type()) : default_tolerance(a, values);
  call.give(product(v * transposed(inverted(values, tolerance)), adjoint(u)));
}

void rank(Call& call) {
  const Array a = finite_matrix_argument(call);
  if (a.count() == 0) return call.give(to_array(number(0)));
  const Array values = singular_values(a);
  const Array tolerance =
      call.size() > 1 ? to_array(number(tolerance_argument(call))) : default_tolerance(a, values);
  call.give(count_nonzero(values > tolerance));
}

const Family svd_family{
    {"svd", 1, 3, svd, Reach::method, 3},
    {"pagesvd", 1, 3, svd, Reach::method, 3},
    {"pinv", 1, 2, pinv},
    {"rank", 1, 2, rank},
    {"singular_vectors", 3, 4, singular_vectors, Reach::internal, 3},
};

}  // namespace
}  // namespace gpulab
