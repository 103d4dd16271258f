// Matrix products with a sparse factor.
#include <algorithm>

#include "array/convert.hpp"
#include "array/slices.hpp"
#include "array/sparse/operations.hpp"
#include "core/host.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::sparse {
namespace {

ElementType product_type(ElementType one, ElementType other) {
  return is_complex(one) || is_complex(other) ? ElementType::complex128 : ElementType::float64;
}

// Each of `lines`, which are `length` long, times each of the vectors that `full` holds in `order`.
Array lines_times(Compressed lines, std::int64_t length, const Array& full, DenseOrder order,
                  const Shape& shape) {
  const ElementType type = product_type(lines.values.type(), full.type());
  if (lines.values.count() == 0) return zero_of(type, shape);
  lines.values = convert(lines.values, type);
  const std::int64_t vectors = full.count() / length;
  const std::size_t bytes = static_cast<std::size_t>(shape.count()) * size_of(type);
  const auto compute = [=, matrix = library_form(lines, length)](Operands& operands) mutable {
    locate(matrix, operands);
    void* result = operands.create(0, bytes);
    numerics::sparse_product(matrix, operands.read(3), vectors, order, result);
    if (vectors == 1 && !is_complex(type)) return;
    run_kernel(
        entries_library,
        fmt::format("confirm_nans<{}, {}>", device_type_name(type), device_type_name(matrix.index_type)),
        threads_over(matrix.rows * vectors),
        {matrix.starts, matrix.indices, matrix.values, operands.read(3), length, matrix.rows, vectors,
         std::int64_t{order == DenseOrder::by_rows}, result});
  };
  return record_routine({lines.starts, lines.indices, lines.values, convert(full, type)}, {type, shape},
                        compute);
}

// A thread for each row then beats the library, which spends its effort on evening out long rows.
bool has_short_rows(const SparseMatrix& matrix) {
  constexpr std::int64_t longest_mean = 9;
  constexpr std::int64_t longest = 64;
  const std::int64_t entries = matrix.entry_count();
  return entries > 0 && entries <= longest_mean * matrix.shape()[0] && matrix.longest_row() <= longest;
}

Array short_rows_times(const Compressed& rows, const Array& vector) {
  const ElementType type = product_type(rows.values.type(), vector.type());
  const std::int64_t count = rows.starts.count() - 1;
  const auto compute = [type, count, index = rows.indices.type()](Operands& operands) {
    run_kernel(entries_library,
               fmt::format("multiply_rows<{}, {}>", device_type_name(type), device_type_name(index)),
               threads_over(count),
               {operands.read(0), operands.read(1), operands.read(2), operands.read(3), count,
                operands.create(0, static_cast<std::size_t>(count) * size_of(type))});
  };
  return record_routine({rows.starts, rows.indices, convert(rows.values, type), convert(vector, type)},
                        {type, {count, 1}}, compute);
}

}  // namespace

Array product(const Array& left, const SparseMatrix& right) {
  return lines_times(right.by_columns(), right.shape()[0], left, DenseOrder::by_rows,
                     {left.shape()[0], right.shape()[1]});
}

// Lists the products of entries, sorts them by their position and adds them, which keeps the host's order of
// addition. Columns are taken a part at a time, so that the list is never much longer than the factors.
Sparse product(const SparseMatrix& left, const SparseMatrix& right) {
  constexpr std::int64_t short_list = std::int64_t{1} << 23;
  const Shape shape{left.shape()[0], right.shape()[1]};
  const ElementType type = product_type(left.type(), right.type());
  if (left.entry_count() == 0 || right.entry_count() == 0) return all_zero(shape, type);
  {
    const Compressed columns = left.by_columns();
    const Entries factors = entries_of(right);
    const auto [factor, position] =
        spread(take(columns.starts, factors.rows), take(columns.starts, shifted(factors.rows, 1)));
    if (position.count() <= std::max(short_list, left.entry_count() + right.entry_count())) {
      return assemble(shape, {take(columns.indices, position), take(factors.columns, factor),
                              take(columns.values, position) * take(factors.values, factor)});
    }
  }
  host().poll_interrupt();
  const auto part = [&](std::int64_t first, std::int64_t end) {
    return product(left, *picked(right, colon_over(right.shape()[0]), {{end - first, 1}, first}));
  };
  return joined(std::array{part(0, shape[1] / 2), part(shape[1] / 2, shape[1])}, 1);
}

CompressedRows library_form(const Compressed& lines, std::int64_t length) {
  return {lines.values.type(), lines.indices.type(), lines.starts.count() - 1, length, lines.values.count()};
}

void locate(CompressedRows& matrix, const Operands& operands) {
  matrix.starts = operands.read(0);
  matrix.indices = operands.read(1);
  matrix.values = operands.read(2);
}

// The library is several times faster along rows than along columns, and then needs no atomic additions.
Array product(const SparseMatrix& left, const Array& right) {
  if (right.shape()[1] == 1 && has_short_rows(left)) return short_rows_times(left.by_rows(), right);
  return lines_times(left.by_rows(), left.shape()[1], right, DenseOrder::by_columns,
                     {left.shape()[0], right.shape()[1]});
}

Sparse kronecker_product(const SparseMatrix& left, const SparseMatrix& right) {
  const Shape& block = right.shape();
  const Shape shape{Shape{left.shape()[0], block[0]}.count(), Shape{left.shape()[1], block[1]}.count()};
  const Entries outer = entries_of(left);
  const Entries inner = entries_of(right);
  const auto across = [](const Array& column) { return column.reshaped({1, column.count()}); };
  return assemble(shape, {as_column(add_scaled(inner.rows, across(outer.rows), block[0])),
                          as_column(add_scaled(inner.columns, across(outer.columns), block[1])),
                          as_column(across(outer.values) * inner.values)});
}

}  // namespace gpulab::sparse
