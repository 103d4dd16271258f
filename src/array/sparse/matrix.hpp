// A sparse matrix on the device, and the ways to make one and to take one apart.
#pragma once

#include <memory>
#include <optional>

#include "array/linalg/matrix.hpp"
#include "array/sparse/indices.hpp"
#include "device/numerics/sparse.hpp"

namespace gpulab {

// Lines, which are columns or rows: line k has the entries from starts[k] up to starts[k + 1].
struct Compressed {
  Array starts;   // int32 if every size fits, and otherwise int64
  Array indices;  // of that type too, zero-based and ascending in each line
  Array values;   // double, complex double or logical; none is zero
};

class SparseMatrix;
using Sparse = std::shared_ptr<const SparseMatrix>;

// Its elements never change, so what is worked out about it is kept. It is held by columns or by rows,
// whichever was last asked for, and both ways once its uses keep alternating.
class SparseMatrix {
 public:
  SparseMatrix(Shape shape, const Compressed& by_columns);

  const Shape& shape() const { return shape_; }
  ElementType type() const { return held().values.type(); }
  std::int64_t entry_count() const { return held().values.count(); }
  std::size_t bytes() const;
  bool exists() const { return held().values.exists(); }

  Compressed by_columns() const { return compressed(0); }
  Compressed by_rows() const { return compressed(1); }

  // The most entries in a row. It waits, the first time.
  std::int64_t longest_row() const;

  // In column-major order.
  Array values() const { return by_columns().values; }

  const Sparse& transposed(bool conjugate = false) const;

  // What division has found out; see substitution.cpp.
  struct Division;
  mutable std::shared_ptr<Division> division;

 private:
  const Compressed& held() const;
  Compressed compressed(std::size_t along) const;

  Shape shape_;
  mutable std::array<std::optional<Compressed>, 2> forms_;
  mutable int turns_ = 0;
  mutable std::optional<std::int64_t> longest_row_;
  mutable std::array<Sparse, 2> transposes_;
};

namespace sparse {

// Columns of equal length. The indices are zero-based int64.
struct Entries {
  Array rows;
  Array columns;
  Array values;
};

// In column-major order, as are the zero-based linear positions.
Entries entries_of(const SparseMatrix& matrix);
Array positions_in(const SparseMatrix& matrix);

// The line that each entry is in.
Array lines_of(const Compressed& lines);

Entries chosen(const Entries& entries, const Array& mask);
Entries stacked(std::span<const Entries> parts);

// Each takes entries that are in range. The first two take no zero and no position twice, and do not wait.
Sparse from_ordered(const Shape& shape, const Array& positions, const Array& values);
Sparse from_distinct(const Shape& shape, const Entries& entries);
Sparse assemble(const Shape& shape, const Entries& entries, Merge merge = Merge::sum);

inline Sparse from_ordered(const Shape& shape, const Entries& entries) {
  return from_ordered(shape, add_scaled(entries.rows, entries.columns, shape[0]), entries.values);
}

// These drop zeros, and so wait.
Sparse from_nonzeros(const Shape& shape, const Array& ascending_positions, const Array& values);
Sparse with_values(const SparseMatrix& pattern, const Array& values);

// The entries where `mask` holds.
Sparse keeping(const SparseMatrix& matrix, const Array& mask);

// It waits.
Sparse from_full(Array full);
Array full_of(const Sparse& matrix);

Sparse all_zero(const Shape& shape, ElementType type = ElementType::float64);
Sparse identity(const Shape& shape, ElementType type = ElementType::float64);
Sparse reshaped(const Sparse& matrix, const Shape& shape);
Sparse converted(const Sparse& matrix, ElementType type);

// The elements at zero-based linear positions, zeros included, in the shape of those.
Array elements_at(const SparseMatrix& matrix, const Array& positions);

}  // namespace sparse
}  // namespace gpulab
