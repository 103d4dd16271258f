#include "array/linalg/matrix.hpp"

#include <limits>
#include <numeric>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/libraries.hpp"
#include "array/rearrange.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "runtime/assignment.hpp"
#include "runtime/reduction.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

constinit const DeviceLibrary linalg_numbers_library{&embedded::linalg_numbers_cuh, &numbers_library};
constinit const DeviceLibrary linalg_kernels_library{&embedded::linalg_kernels_cuh, &linalg_numbers_library};

ElementType common_float(ElementType first, ElementType second) {
  return container_type({}, float_of(first), float_of(second));
}

double epsilon_of(ElementType type) {
  return is_single(type) ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
}

Shape with_pages_of(const Shape& shape, std::int64_t rows, std::int64_t columns) {
  Extents extents = shape.extents();
  extents[0] = rows;
  extents[1] = columns;
  return Shape(std::move(extents));
}

Array triangle_of(const Array& a, Triangle triangle, std::int64_t diagonal) {
  static constexpr ScalarOp lower{"tril", "b - a <= c"};
  static constexpr ScalarOp upper{"triu", "b - a >= c"};
  const Array offset = int64_constant(diagonal);
  const Array rows = subscripts_along(0, a.shape()[0]);
  const Array columns = subscripts_along(1, a.shape()[1]);
  const Array inside = apply(triangle == Triangle::lower ? lower : upper, ElementType::logical, a.shape(),
                             {&rows, &columns, &offset});
  return where(inside, a, filled_with(0, a.type()));
}

Array transposed(const Array& a) {
  Extents order(a.shape().rank());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[0], order[1]);
  return permute(a, order);
}

Array adjoint(const Array& a) { return is_complex(a.type()) ? op::conj(transposed(a)) : transposed(a); }

Array leading_block(const Array& a, std::int64_t rows, std::int64_t columns) {
  const Array narrow = columns == a.shape()[1] ? a : slice(a, 1, 0, columns);
  return rows == a.shape()[0] ? narrow : slice(narrow, 0, 0, rows);
}

Array diagonal_of(const Array& a) {
  const Dense matrix = dense_of(a);
  Layout layout;
  layout.append({matrix.diagonal_length(), matrix.rows + 1});
  layout.append({matrix.pages, matrix.rows * matrix.columns});
  return view(a, std::move(layout), with_pages_of(a.shape(), matrix.diagonal_length(), 1));
}

Array diagonal_matrix(const Array& diagonal, std::int64_t rows, std::int64_t columns) {
  static constexpr ScalarOp on_diagonal{"diag", "b == c ? a : R(0)"};
  const Shape shape = with_pages_of(diagonal.shape(), rows, columns);
  if (shape.count() == 0) return filled_with(0, diagonal.type(), shape);
  const bool runs_down = diagonal.shape()[0] == rows;
  const Array line = runs_down ? diagonal : diagonal.reshaped(with_pages_of(shape, 1, diagonal.shape()[0]));
  const Array row = subscripts_along(0, rows);
  const Array column = subscripts_along(1, columns);
  return apply(on_diagonal, diagonal.type(), shape, {&line, &row, &column});
}

Array with_block(const Array& target, std::int64_t row, std::int64_t column, const Array& block) {
  Layout region(row + column * target.shape()[0]);
  region.append({block.shape()[0], 1});
  region.append({block.shape()[1], target.shape()[0]});
  return assign(target, region, block);
}

Array padded(const Array& a, std::int64_t rows, std::int64_t columns) {
  if (a.shape() == Shape{rows, columns}) return a;
  return with_block(filled_with(0, a.type(), {rows, columns}), 0, 0, a);
}

Array largest_magnitude(const Array& a, const Shape& shape) {
  static constexpr Reducer largest{"LargestMagnitude", &linalg_numbers_library};
  return std::move(reduce(largest, real_of(a.type()), a, shape).front());
}

bool is_any(const Array& truths) {
  bool answer = false;
  download(any_into(truths, {1, 1}), &answer);
  return answer;
}

Structure structure_of(const Array& square) {
  const Dense a = dense_of(square);
  const Array findings = record_routine({square}, {ElementType::uint32, {1, 1}}, [a](Operands& operands) {
    constexpr std::int64_t elements_per_thread = 8;
    void* bits = operands.create(0, sizeof(std::uint32_t));
    device().zero(bits, sizeof(std::uint32_t));
    run_kernel(linalg_kernels_library, kernel_name("find_structure", a.type),
               threads_over(a.rows * a.rows / elements_per_thread), {operands.read(0), a.rows, bits});
  });
  std::uint32_t bits = 0;
  download(findings, &bits);
  const auto lacks = [&](int bit) { return (bits >> bit & 1) == 0; };
  return {lacks(0), lacks(1), lacks(2), lacks(3), !lacks(4), lacks(5)};
}

Dense dense_of(const Array& a) {
  return {a.type(), a.shape()[0], a.shape()[1], with_pages_of(a.shape(), 1, 1).count()};
}

std::string kernel_name(std::string_view name, ElementType type) {
  return fmt::format("{}<{}>", name, device_type_name(type));
}

}  // namespace gpulab
