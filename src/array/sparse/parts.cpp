// Picks, replaces and joins parts of sparse matrices.
#include <algorithm>

#include "array/convert.hpp"
#include "array/ordering/primitives.hpp"
#include "array/sparse/operations.hpp"

namespace gpulab::sparse {
namespace {

bool ascends(const Subscript& subscript) { return !subscript.listed && subscript.step > 0; }

Sorted sorted(const Subscript& subscript) {
  if (ascends(subscript)) return {listed(subscript), counting(subscript.count())};
  return sort_with_order(listed(subscript));
}

// Which of some indices a subscript names, and in which of its positions it last does.
class Lookup {
 public:
  explicit Lookup(const Subscript& subscript) : sorted_(sorted(subscript)) {}

  Array names(const Array& indices) const { return find_in(sorted_.values, indices).is_there; }
  Array last_position(const Array& indices) const {
    return take(sorted_.order, find_in(sorted_.values, indices).position);
  }

 private:
  Sorted sorted_;
};

}  // namespace

Sparse picked(const SparseMatrix& matrix, const Subscript& rows, const Subscript& columns) {
  const Shape shape{rows.count(), columns.count()};
  if (shape.count() == 0) return all_zero(shape, matrix.type());
  Entries entries = entries_of(matrix);
  if (!columns.is_colon) {
    const Array starts = matrix.by_columns().starts;
    const Array wanted = listed(columns);
    const auto [column, position] = spread(take(starts, wanted), take(starts, shifted(wanted, 1)));
    entries = {convert(take(matrix.by_columns().indices, position), ElementType::int64), column,
               take(matrix.values(), position)};
  }
  if (rows.is_colon) return from_ordered(shape, entries);
  const auto [wanted, order] = sorted(rows);
  const auto [entry, position] =
      spread(count_below(wanted, entries.rows), count_not_above(wanted, entries.rows));
  entries = {take(order, position), take(entries.columns, entry), take(entries.values, entry)};
  return ascends(rows) ? from_ordered(shape, entries) : from_distinct(shape, entries);
}

Sparse replaced(const Shape& shape, const Entries& target, const Subscript& rows, const Subscript& columns,
                const Entries& value) {
  const Lookup row_lookup(rows);
  const Lookup column_lookup(columns);
  const Entries old = chosen(target, !(row_lookup.names(target.rows) & column_lookup.names(target.columns)));
  const Entries moved{take(listed(rows), value.rows), take(listed(columns), value.columns), value.values};
  const Entries fresh = chosen(moved, equals(row_lookup.last_position(moved.rows), value.rows) &
                                          equals(column_lookup.last_position(moved.columns), value.columns));
  return from_distinct(shape, stacked(std::array{old, fresh}));
}

Subscript all_but(const Subscript& subscript, std::int64_t extent) {
  if (subscript.count() == 0) return colon_over(extent);
  return listing(positions_of(!Lookup(subscript).names(counting(extent))));
}

Array diagonal_of(const SparseMatrix& matrix, std::int64_t offset) {
  const Shape& shape = matrix.shape();
  const std::int64_t row = std::max<std::int64_t>(-offset, 0);
  const std::int64_t column = std::max<std::int64_t>(offset, 0);
  const std::int64_t length = std::min(shape[0] - row, shape[1] - column);
  if (length <= 0) return zero_of(matrix.type(), {0, 1});
  const Array positions = counting(length);
  return elements_at(matrix, shifted(add_scaled(positions, positions, shape[0]), row + column * shape[0]));
}

Sparse laid_out(std::span<const Sparse> parts, std::array<bool, 2> advances) {
  std::array<std::int64_t, 2> corner = {0, 0};
  std::vector<Entries> moved;
  for (const Sparse& part : parts) {
    const Entries entries = entries_of(*part);
    moved.push_back({shifted(entries.rows, corner[0]), shifted(entries.columns, corner[1]), entries.values});
    for (const std::size_t dimension : {0, 1})
      corner.at(dimension) += advances.at(dimension) ? part->shape()[dimension] : 0;
  }
  const Shape& first = parts.front()->shape();
  const Shape shape{advances[0] ? corner[0] : first[0], advances[1] ? corner[1] : first[1]};
  return advances[1] ? from_ordered(shape, stacked(moved)) : from_distinct(shape, stacked(moved));
}

Sparse joined(std::span<const Sparse> parts, std::size_t dimension) {
  return parts.size() == 1 ? parts.front() : laid_out(parts, {dimension == 0, dimension == 1});
}

}  // namespace gpulab::sparse
