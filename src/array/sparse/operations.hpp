// The sparse operations that others are built from. They trust their arguments.
#pragma once

#include "array/sparse/matrix.hpp"
#include "array/subscript.hpp"
#include "runtime/routine.hpp"

namespace gpulab::sparse {

Array product(const SparseMatrix& left, const Array& right);
Array product(const Array& left, const SparseMatrix& right);
Sparse product(const SparseMatrix& left, const SparseMatrix& right);
Sparse kronecker_product(const SparseMatrix& left, const SparseMatrix& right);

// matrix \ right for a square matrix that is diagonal or triangular, and has no zero on its diagonal.
enum class Form : std::uint8_t { diagonal, lower, upper, general };
Form form_of(const SparseMatrix& matrix);
bool has_whole_diagonal(const SparseMatrix& matrix);
Array substitute(const Sparse& matrix, const Array& right);

// As the library takes them, once `lines`' parts are a routine's first three inputs.
CompressedRows library_form(const Compressed& lines, std::int64_t length);
void locate(CompressedRows& matrix, const Operands& operands);

Sparse picked(const SparseMatrix& matrix, const Subscript& rows, const Subscript& columns);

inline Array listed(const Subscript& subscript) { return subscript.positions({subscript.count(), 1}); }
Subscript all_but(const Subscript& subscript, std::int64_t extent);

// `target` and `value` are the entries of the matrix and of the new block, which is not empty.
Sparse replaced(const Shape& shape, const Entries& target, const Subscript& rows, const Subscript& columns,
                const Entries& value);

// Each part begins where the last ended, in the dimensions that `advances` names.
Sparse laid_out(std::span<const Sparse> parts, std::array<bool, 2> advances);
Sparse joined(std::span<const Sparse> parts, std::size_t dimension);

// Diagonal number `offset` as a full column; positive ones are above the main one.
Array diagonal_of(const SparseMatrix& matrix, std::int64_t offset);

}  // namespace gpulab::sparse
