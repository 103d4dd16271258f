#include "array/sparse/matrix.hpp"

#include <algorithm>
#include <limits>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/ordering/primitives.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {
namespace {

// Evaluated at once, so that a matrix keeps nothing alive of what it was made from.
Compressed stored(const Compressed& lines, const Shape& shape) {
  const bool fits = std::max({shape[0], shape[1], lines.values.count()}) < std::numeric_limits<int>::max();
  const ElementType type = fits ? ElementType::int32 : ElementType::int64;
  Compressed result{convert(lines.starts, type), convert(lines.indices, type), lines.values};
  for (const Array* part : {&result.starts, &result.indices, &result.values}) evaluate(*part);
  return result;
}

}  // namespace

SparseMatrix::SparseMatrix(Shape shape, const Compressed& by_columns)
    : shape_(std::move(shape)), forms_{stored(by_columns, shape_), std::nullopt} {}

const Compressed& SparseMatrix::held() const { return (forms_[0] ? forms_[0] : forms_[1]).value(); }

std::size_t SparseMatrix::bytes() const {
  std::size_t total = 0;
  for (const auto& form : forms_) {
    if (form) total += form->starts.bytes() + form->indices.bytes() + form->values.bytes();
  }
  return total;
}

Compressed SparseMatrix::compressed(std::size_t along) const {
  // Enough for an upload, a look at the columns, and then products.
  constexpr int turns_before_keeping_both = 3;
  std::optional<Compressed>& wanted = forms_.at(along);
  if (wanted) return *wanted;
  const Compressed other = held();
  const auto [lines, order] = sort_with_order(other.indices);
  const Array indices = take(convert(sparse::lines_of(other), lines.type()), order);
  const Array starts = sparse::count_below(lines, sparse::counting(shape_[1 - along] + 1));
  wanted = stored({starts, indices, take(other.values, order)}, shape_);
  if (++turns_ <= turns_before_keeping_both) forms_.at(1 - along).reset();
  return *wanted;
}

std::int64_t SparseMatrix::longest_row() const {
  if (!longest_row_) {
    const Array starts = by_rows().starts;
    const Array lengths = slice(starts, 0, 1, shape_[0]) - slice(starts, 0, 0, shape_[0]);
    longest_row_ = static_cast<std::int64_t>(read_number(max_of_all(lengths)));
  }
  return *longest_row_;
}

// One matrix's columns are the other's rows, so nothing moves.
const Sparse& SparseMatrix::transposed(bool conjugate) const {
  conjugate = conjugate && is_complex(type());
  Sparse& kept = transposes_[conjugate ? 1 : 0];
  if (!kept) {
    const auto result = std::make_shared<SparseMatrix>(Shape{shape_[1], shape_[0]}, held());
    result->forms_ = {forms_[1], forms_[0]};
    for (auto& form : result->forms_) {
      if (form && conjugate) evaluate(form->values = op::conj(form->values));
    }
    kept = result;
  }
  return kept;
}

namespace sparse {
namespace {

Sparse make(const Shape& shape, const Compressed& columns) {
  return std::make_shared<const SparseMatrix>(shape, columns);
}

Sparse filtered(const SparseMatrix& pattern, const Array& values, const Array& mask) {
  const Compressed columns = pattern.by_columns();
  const Array kept = positions_of(mask);
  if (kept.count() == mask.count()) return make(pattern.shape(), {columns.starts, columns.indices, values});
  return make(pattern.shape(),
              {count_below(kept, columns.starts), take(columns.indices, kept), take(values, kept)});
}

}  // namespace

Array lines_of(const Compressed& lines) {
  const Array entries = convert(counting(lines.values.count()), lines.starts.type());
  return shifted(count_not_above(lines.starts, entries), -1);
}

Entries entries_of(const SparseMatrix& matrix) {
  const Compressed columns = matrix.by_columns();
  return {convert(columns.indices, ElementType::int64), lines_of(columns), columns.values};
}

Array positions_in(const SparseMatrix& matrix) {
  return add_scaled(matrix.by_columns().indices, lines_of(matrix.by_columns()), matrix.shape()[0]);
}

Entries chosen(const Entries& entries, const Array& mask) {
  const Array kept = positions_of(mask);
  if (kept.count() == mask.count()) {
    return {as_column(entries.rows), as_column(entries.columns), as_column(entries.values)};
  }
  return {take(entries.rows, kept), take(entries.columns, kept), take(entries.values, kept)};
}

Entries stacked(std::span<const Entries> parts) {
  const auto all = [&](Array Entries::*member) {
    std::vector<Array> columns;
    for (const Entries& part : parts) columns.push_back(part.*member);
    return stacked(columns);
  };
  return {all(&Entries::rows), all(&Entries::columns), all(&Entries::values)};
}

Sparse from_ordered(const Shape& shape, const Array& positions, const Array& values) {
  if (positions.count() == 0) return all_zero(shape, values.type());
  evaluate(positions);
  const Array column_tops = add_scaled(zero_of(ElementType::int64), counting(shape[1] + 1), shape[0]);
  return make(shape, {count_below(positions, column_tops), remainder(positions, shape[0]), values});
}

Sparse from_distinct(const Shape& shape, const Entries& entries) {
  const auto [positions, order] =
      sort_with_order(as_column(add_scaled(entries.rows, entries.columns, shape[0])));
  return from_ordered(shape, positions, take(entries.values, order));
}

Sparse assemble(const Shape& shape, const Entries& entries, Merge merge) {
  auto [positions, order] = sort_with_order(add_scaled(entries.rows, entries.columns, shape[0]));
  Array values = take(entries.values, order);
  const Array firsts = run_starts(positions);
  if (const std::int64_t count = positions.count(); firsts.count() < count) {
    values = merge_runs(values, stacked(firsts, int64_constant(count)), merge);
    positions = take(positions, firsts);
  }
  return from_nonzeros(shape, positions, values);
}

Sparse from_nonzeros(const Shape& shape, const Array& ascending_positions, const Array& values) {
  evaluate(values);
  const Array kept = positions_of(differs(values, 0));
  if (kept.count() == values.count()) return from_ordered(shape, ascending_positions, values);
  return from_ordered(shape, take(ascending_positions, kept), take(values, kept));
}

Sparse with_values(const SparseMatrix& pattern, const Array& values) {
  evaluate(values);
  return filtered(pattern, values, differs(values, 0));
}

Sparse keeping(const SparseMatrix& matrix, const Array& mask) {
  return filtered(matrix, matrix.values(), mask);
}

Sparse all_zero(const Shape& shape, ElementType type) {
  return make(shape, {zero_of(ElementType::int32, {shape[1] + 1, 1}), counting(0), zero_of(type, {0, 1})});
}

Sparse identity(const Shape& shape, ElementType type) {
  const Array entries = counting(std::min(shape[0], shape[1]));
  return from_ordered(shape, {entries, entries, filled(Scalar::of(type, 1), entries.shape())});
}

Sparse reshaped(const Sparse& matrix, const Shape& shape) {
  return shape == matrix->shape() ? matrix : from_ordered(shape, positions_in(*matrix), matrix->values());
}

Sparse converted(const Sparse& matrix, ElementType type) {
  if (matrix->type() == type) return matrix;
  return with_values(*matrix, convert(matrix->values(), type));
}

Array elements_at(const SparseMatrix& matrix, const Array& positions) {
  if (matrix.entry_count() == 0) return zero_of(matrix.type(), positions.shape());
  const auto [entry, is_there] = find_in(positions_in(matrix), positions);
  return where(is_there, take(matrix.values(), entry), zero_of(matrix.type()));
}

Sparse from_full(Array full) {
  if (full.shape().rank() > 2) {
    fail("size:notMatrix", "sparse: a sparse matrix has two dimensions, got {}. Use A(:, :) to fold it",
         to_string(full.shape()));
  }
  if (full.type() != ElementType::logical) full = convert_class("sparse", full, ElementType::float64);
  const Array positions = positions_of(differs(full, 0));
  return from_ordered(full.shape(), positions, take(full, positions));
}

Array full_of(const Sparse& matrix) {
  const ElementType type = matrix->type();
  const std::int64_t count = matrix->entry_count();
  const std::size_t bytes = static_cast<std::size_t>(matrix->shape().count()) * size_of(type);
  if (bytes > device().properties().total_bytes) throw OutOfMemory(bytes);
  if (count == 0) return zero_of(type, matrix->shape());
  const std::string kernel = fmt::format("scatter_entries<{}>", device_type_name(type));
  const auto compute = [=](Operands& operands) {
    void* full = operands.create(0, bytes);
    device().zero(full, bytes);
    run_kernel(entries_library, kernel, threads_over(count),
               {operands.read(0), operands.read(1), count, full});
  };
  return record_routine({matrix->values(), positions_in(*matrix)}, {type, matrix->shape()}, compute);
}

}  // namespace sparse
}  // namespace gpulab
