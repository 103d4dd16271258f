#include "builtins/linalg/arguments.hpp"

#include "array/convert.hpp"
#include "array/linalg/matrix.hpp"
#include "builtins/arguments.hpp"
#include "core/dialect.hpp"

namespace gpulab {

Array float_argument(const Call& call, const Value& value) {
  if (is_text(value)) {
    fail("call:badArgument", "{}: needs numbers, got {}", call.name, describe(value));
  }
  return to_array(value, float_of(type_of(value)));
}

Array matrix_argument(const Call& call, const Value& value) {
  Array a = float_argument(call, value);
  if (a.shape().rank() > 2) {
    fail("size:notMatrix",
         "{}: needs a matrix, got {}. Use A(:, :) to fold it into one, or pagefun for each page", call.name,
         to_string(a.shape()));
  }
  return a;
}

Array square_argument(const Call& call, const Value& value) {
  const Array a = matrix_argument(call, value);
  if (a.count() == 0) return a.reshaped({0, 0});
  if (a.shape()[0] != a.shape()[1]) {
    fail("size:notSquare", "{}: needs a square matrix, got {}", call.name, to_string(a.shape()));
  }
  return a;
}

void require_float(const Call& call, const Value& value) {
  if (!is_float(type_of(value))) {
    fail("type:mismatch", "{}: needs single or double, got {}. Convert it first", call.name, describe(value));
  }
}

void refuse_integers(const Call& call, const Value& value) {
  if (type_of(value) != ElementType::logical) require_float(call, value);
}

ElementType type_for_empty(ElementType type) { return in_octave() ? ElementType::float64 : type; }

Array finite_matrix_argument(const Call& call) {
  Array a = matrix_argument(call, call[0]);
  if (a.count() > 0 && is_any(!op::isfinite(a))) {
    fail("value:notFinite", "{}: the matrix must not hold Inf or NaN", call.name);
  }
  return a;
}

}  // namespace gpulab
