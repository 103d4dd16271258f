#include "array/ordering/lines.hpp"

#include <limits>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/slices.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

Array take_along(const Array& array, const Array& positions, std::size_t dimension) {
  const Shape shape = array.shape().with(dimension, positions.shape()[dimension]);
  if (shape.count() == 0) return filled(Scalar::of(array.type(), 0), shape);
  return take(array, linear_positions_along(array.shape(), positions, dimension)).reshaped(shape);
}

Array linear_positions_along(const Shape& shape, const Array& positions, std::size_t dimension) {
  static constexpr ScalarOp along_line{"take", "a + R(b) * c"};
  if (shape.count() == shape[dimension]) return convert(positions, ElementType::int64);
  const Array starts = slice(sequence(shape), dimension, 0, 1);
  const Array stride = int64_constant(shape.stride(dimension));
  return apply(along_line, ElementType::int64, shape.with(dimension, positions.shape()[dimension]),
               {&starts, &positions, &stride});
}

Array neighbours(const Array& array, std::size_t dimension, std::int64_t step) {
  const std::int64_t length = array.shape()[dimension];
  return take_along(array, clamped(offset_by(subscripts_along(dimension, length), step), 0, length - 1),
                    dimension);
}

Array is_position(const Shape& shape, std::size_t dimension, std::int64_t position) {
  return equals(subscripts_along(dimension, shape[dimension]), int64_constant(position));
}

Array run_starts(const Array& array, std::size_t dimension) {
  return differs(array, neighbours(array, dimension, -1)) | is_position(array.shape(), dimension, 0);
}

Array offset_by(const Array& positions, std::int64_t offset) {
  static constexpr ScalarOp sum{"offset_by", "a + b"};
  const Array amount = int64_constant(offset);
  return apply(sum, ElementType::int64, positions.shape(), {&positions, &amount});
}

Array clamped(const Array& positions, std::int64_t lowest, std::int64_t highest) {
  static constexpr ScalarOp clamp{"clamped", "a < b ? b : a > c ? c : a"};
  const Array low = int64_constant(lowest);
  const Array high = int64_constant(highest);
  return apply(clamp, ElementType::int64, positions.shape(), {&positions, &low, &high});
}

Array missing(ElementType type, const Shape& shape) {
  return filled(Scalar::of(type, is_float(type) ? std::numeric_limits<double>::quiet_NaN() : 0), shape);
}

Array one_based(const Array& positions) {
  static constexpr ScalarOp next{"one_based", "a + 1"};
  return apply(next, ElementType::float64, positions.shape(), {&positions});
}

std::pair<Array, Array> rows_and_columns(const Array& positions, std::int64_t rows) {
  static constexpr ScalarOp row{"row", "a % b + 1", Cost::division};
  static constexpr ScalarOp column{"column", "a / b + 1", Cost::division};
  const Array height = int64_constant(rows);
  return {apply(row, ElementType::float64, positions.shape(), {&positions, &height}),
          apply(column, ElementType::float64, positions.shape(), {&positions, &height})};
}

std::string instance_of(std::string_view name, ElementType type) {
  return std::string(name) + '<' + std::string(device_type_name(type)) + '>';
}

}  // namespace gpulab
