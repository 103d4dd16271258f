// Matrix products with a sparse factor.
#include <algorithm>
#include <cmath>

#include "core/dialect.hpp"
#include "core/host.hpp"
#include "graph/written_kernel.hpp"
#include "ops/convert.hpp"
#include "ops/sparse/operations.hpp"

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
    device().routines().sparse().multiply(matrix, operands.read(3), vectors, order, result);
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

Array full_times_sparse(const Array& left, const SparseMatrix& right) {
  return lines_times(right.by_columns(), right.shape()[0], left, DenseOrder::by_rows,
                     {left.shape()[0], right.shape()[1]});
}

// Lists the products of entries, sorts them by their place and adds them, which keeps the host's order of
// addition. Columns are taken a part at a time, so that the list is never much longer than the factors.
Sparse sparse_times_sparse(const SparseMatrix& left, const SparseMatrix& right) {
  constexpr std::int64_t short_list = std::int64_t{1} << 23;
  const Shape shape{left.shape()[0], right.shape()[1]};
  const ElementType type = product_type(left.type(), right.type());
  if (left.entry_count() == 0 || right.entry_count() == 0) return all_zero(shape, type);
  {
    const Compressed columns = left.by_columns();
    const Entries factors = entries_of(right);
    const auto [factor, place] =
        spread(take(columns.starts, factors.rows), take(columns.starts, shifted(factors.rows, 1)));
    if (place.count() <= std::max(short_list, left.entry_count() + right.entry_count())) {
      return assemble(shape, {take(columns.indices, place), take(factors.columns, factor),
                              take(columns.values, place) * take(factors.values, factor)});
    }
  }
  host().poll_interrupt();
  const auto part = [&](std::int64_t first, std::int64_t end) {
    return sparse_times_sparse(left, *picked(right, colon_over(right.shape()[0]), {{end - first, 1}, first}));
  };
  return joined(std::array{part(0, shape[1] / 2), part(shape[1] / 2, shape[1])}, 1);
}

void mtimes(Call& call) {
  const Shape left = size_of_matrix(call[0]);
  const Shape right = size_of_matrix(call[1]);
  for (const Value& factor : call.arguments) require_double_or_logical(call, factor);
  const auto is_full_matrix = [](const Value& value) {
    return !is_sparse(value) && !shape_of(value).is_scalar();
  };
  if (left.is_scalar() || right.is_scalar()) {
    if (std::ranges::any_of(call.arguments, is_full_matrix)) return call_on_full(call, FirstResult::full);
    call.results = function_named("times")(call.arguments);
    return;
  }
  if (left.rank() > 2 || right.rank() > 2 || left[1] != right[0]) {
    fail("size:mismatch", "mtimes: inner sizes must agree, got {} and {}. For an element-wise product use .*",
         to_string(left), to_string(right));
  }
  if (!is_sparse(call[1])) return call.give(product(*to_sparse(call[0]), to_array(call[1])));
  if (!is_sparse(call[0])) return call.give(full_times_sparse(to_array(call[0]), *to_sparse(call[1])));
  call.give(sparse_times_sparse(*to_sparse(call[0]), *to_sparse(call[1])));
}

void mpower(Call& call) {
  const Shape shape = size_of_matrix(call[0]);
  const bool is_real_scalar = size_of_matrix(call[1]).is_scalar() && !is_complex(type_of_matrix(call[1]));
  const double exponent = is_real_scalar ? read_number(to_full(call[1])) : -1;
  if (!is_sparse(call[0]) || shape[0] != shape[1] || !(exponent >= 0 && exponent < 0x1p53) ||
      exponent != std::floor(exponent)) {
    const bool is_whole = is_real_scalar && exponent == std::floor(exponent);
    return call_on_full(
        call, is_sparse(call[0]) && (is_whole || !in_octave()) ? FirstResult::sparse : FirstResult::full);
  }
  Sparse square = to_sparse(call[0]);
  square = converted(square, float_of(square->type()));
  Sparse result;
  for (auto bits = static_cast<std::int64_t>(exponent); bits > 0; bits /= 2) {
    if (bits % 2 == 1) result = result ? sparse_times_sparse(*result, *square) : square;
    if (bits > 1) square = sparse_times_sparse(*square, *square);
  }
  call.give(result ? result : identity(shape, square->type()));
}

void kron(Call& call) {
  Sparse result = to_sparse(call[0]);
  for (const Value& factor : call.arguments.subspan(1))
    result = kronecker_product(*result, *to_sparse(factor));
  call.give(result);
}

const SparseFamily family{{"mtimes", 2, 2, mtimes}, {"mpower", 2, 2, mpower}, {"kron", 2, any_number, kron}};

}  // namespace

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
