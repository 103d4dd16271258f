#include "matrix_tag.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace gpulab::octave_host {
namespace {

// How many diagonals may hold elements on either side of the main one.
struct Band {
  octave_idx_type below, above;
};

Band band_of(const MatrixType& tag, int type, octave_idx_type any) {
  switch (type) {
    case MatrixType::Diagonal: return {0, 0};
    case MatrixType::Upper: return {0, any};
    case MatrixType::Lower: return {any, 0};
    case MatrixType::Tridiagonal:
    case MatrixType::Tridiagonal_Hermitian: return {1, 1};
    case MatrixType::Banded:
    case MatrixType::Banded_Hermitian: return {tag.nlower(), tag.nupper()};
    default: return {any, any};
  }
}

template <class T>
bool lies_within(const ::Array<T>& matrix, Band band) {
  const octave_idx_type rows = matrix.rows();
  const auto is_zero = [](T element) { return element == T(0); };
  for (octave_idx_type column = 0; column < matrix.columns(); ++column) {
    const T* top = matrix.data() + column * rows;
    const auto at = [&](octave_idx_type row) { return top + std::clamp<octave_idx_type>(row, 0, rows); };
    if (!std::all_of(top, at(column - band.above), is_zero)) return false;
    if (!std::all_of(at(column + band.below + 1), at(rows), is_zero)) return false;
  }
  return true;
}

template <class T>
bool lies_within(const ::Sparse<T>& matrix, Band band) {
  for (octave_idx_type column = 0; column < matrix.columns(); ++column) {
    const octave_idx_type first = matrix.cidx(column);
    const octave_idx_type last = matrix.cidx(column + 1) - 1;
    if (first <= last &&
        (matrix.ridx(first) < column - band.above || matrix.ridx(last) > column + band.below))
      return false;
  }
  return true;
}

template <class Elements>
bool agrees_with(const Elements& matrix, MatrixType tag) {
  if (!lies_within(matrix, band_of(tag, tag.type(), matrix.rows() + matrix.columns()))) return false;
  if constexpr (requires { matrix.ishermitian(); }) {
    return !tag.ishermitian() || matrix.ishermitian();
  } else {
    return !tag.ishermitian() || matrix.issymmetric();
  }
}

bool is_true_of(const octave_base_value& value, const MatrixType& tag) {
  const bool is_complex = value.iscomplex();
  if (value.issparse())
    return is_complex ? agrees_with(value.sparse_complex_matrix_value(), tag)
                      : agrees_with(value.sparse_matrix_value(), tag);
  if (value.is_single_type())
    return is_complex ? agrees_with(value.float_complex_matrix_value(), tag)
                      : agrees_with(value.float_matrix_value(), tag);
  return is_complex ? agrees_with(value.complex_matrix_value(), tag) : agrees_with(value.matrix_value(), tag);
}

}  // namespace

void refuse_false_tag(const octave_base_value& value) {
  if (!value.isfloat() || value.is_diag_matrix() || value.is_perm_matrix() || value.ndims() > 2 ||
      value.rows() < 2 || value.columns() < 2)
    return;
  const MatrixType tag = value.matrix_type();
  if (tag.is_unknown() || is_true_of(value, tag)) return;
  fail("value:taggedMatrix",
       "matrix_type: the device cannot keep a tag, and this matrix is not what its tag says. Make it so, as "
       "with triu(A) or tril(A), or take the tag off with matrix_type(A, 'unknown')");
}

}  // namespace gpulab::octave_host
