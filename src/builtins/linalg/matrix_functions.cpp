// The operator ^, and expm.
#include <cmath>

#include "array/cheaper_formulas.hpp"
#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/matrix_functions.hpp"
#include "array/linalg/solve.hpp"
#include "builtins/elementwise.hpp"
#include "builtins/linalg/arguments.hpp"
#include "builtins/table.hpp"

namespace gpulab {
namespace {

void expm(Call& call) {
  const Array a = square_argument(call, call[0]);
  if (shape_of(call[0]) != a.shape())
    fail("size:notSquare", "expm: needs a square matrix, got {}", to_string(shape_of(call[0])));
  call.give(a.count() == 0 && is_integer(type_of(call[0])) ? to_array(call[0]) : exponential(a));
}

void mpower(Call& call) {
  if (is_scalar(call[0]) && is_scalar(call[1]))
    return call.give(power(first_operand(op::power.row, call), as_operand(call[1])));
  const Shape first = shape_of(call[0]);
  const Shape second = shape_of(call[1]);
  const Shape& other = first.is_scalar() ? second : first;
  if ((!first.is_scalar() && !second.is_scalar()) || other.rank() > 2 ||
      (other[0] != other[1] && other.count() > 0)) {
    fail("size:notSquare",
         "mpower: needs a square matrix and a scalar, got {} and {}. For an element-wise power use .^",
         to_string(first), to_string(second));
  }
  for (const Value& operand : call.arguments) refuse_integers(call, operand);
  const ElementType precision = real_of(common_float(type_of(call[0]), type_of(call[1])));
  const Array base = convert_class(call.name, square_argument(call, call[0]), precision);
  const Array exponent = convert_class(call.name, square_argument(call, call[1]), precision);
  if (other.count() == 0) return call.give(filled_with(0, precision, {0, 0}));
  if (first.is_scalar()) return call.give(power_of_scalar(base, exponent));
  const double times = numbers_of(call[1])[0];
  const bool is_whole = std::isfinite(times) && times == std::floor(times) &&
                        (!is_complex(exponent.type()) || read_number(op::imag(exponent)) == 0);
  if (!is_whole) return call.give(fractional_power(base, exponent));
  call.give(times == 1 ? copy_of(base, first)
                       : whole_power(times < 0 ? inverse(base) : base, std::abs(times)));
}

const Family matrix_functions_family{taking_codes({"mpower", 2, 2, mpower}), {"expm", 1, 1, expm}};

}  // namespace
}  // namespace gpulab
