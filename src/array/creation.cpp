#include "array/creation.hpp"

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/slices.hpp"
#include "runtime/routine.hpp"

namespace gpulab {

Array unfilled(ElementType type, const Shape& shape) {
  const std::size_t bytes = static_cast<std::size_t>(shape.count()) * size_of(type);
  return record_routine({}, {type, shape}, [bytes](Operands& operands) { operands.create(0, bytes); });
}

Array identity(ElementType type, std::int64_t rows, std::int64_t columns) {
  return convert(equals(subscripts_along(0, rows), subscripts_along(1, columns)), type);
}

Array progression(double first, double step, const Shape& shape) {
  static constexpr ScalarOp term{"colon", "b + double(a) * c"};
  const Array positions = sequence(shape);
  const Array start = filled(Scalar::of(ElementType::float64, first));
  const Array increment = filled(Scalar::of(ElementType::float64, step));
  return apply(term, ElementType::float64, shape, {&positions, &start, &increment});
}

}  // namespace gpulab
