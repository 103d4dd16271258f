#include "sparse_value.hpp"

#include <octave/ov-typeinfo.h>

#include "array/convert.hpp"
#include "array/reduce.hpp"
#include "barrier.hpp"
#include "builtins/sparse/arguments.hpp"
#include "common/boundary.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

static_assert(std::is_same_v<octave_idx_type, std::int64_t>, "gpulab needs an Octave with 64-bit indices");

template <class HostMatrix>
HostSparse shared(HostMatrix matrix, ElementType type) {
  const auto owner = std::make_shared<const HostMatrix>(std::move(matrix));
  return {type, shape_from(owner->dims()), owner->cidx(), owner->ridx(), owner->data(), owner};
}

template <class HostMatrix>
octave_value downloaded(const SparseMatrix& matrix) {
  HostMatrix result(matrix.shape()[0], matrix.shape()[1], matrix.entry_count());
  hosts::download_sparse(matrix, result.xcidx(), result.xridx(), result.xdata());
  return result;
}

}  // namespace

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(SparseValue, "sparse gpuArray", "gpuArray")

SparseValue::SparseValue(Sparse matrix)
    : GpuArrayValue(sparse::zero_of(matrix->type(), Shape())), matrix_(std::move(matrix)) {}

Sparse SparseValue::matrix() const { return matrix_ ? matrix_ : sparse::all_zero(Shape()); }

dim_vector SparseValue::dims() const { return matrix_ ? dimensions_of(matrix_->shape()) : dim_vector(); }
octave_idx_type SparseValue::nnz() const { return matrix_ ? matrix_->entry_count() : 0; }
std::size_t SparseValue::byte_size() const { return matrix_ ? matrix_->bytes() : 0; }

bool SparseValue::is_true() const {
  return guarded([&] { return gpulab::is_true(matrix()->values()) && nnz() == numel(); });
}

octave_value SparseValue::full_value() const {
  return guarded([&] { return to_octave(sparse::to_full(matrix())); });
}

octave_value SparseValue::on_host() const {
  return guarded([&] { return gather(*matrix()); });
}

void SparseValue::print_raw(std::ostream& stream, bool as_read_syntax) const {
  if (!matrix_ || matrix_->exists()) return on_host().print_raw(stream, as_read_syntax);
  stream << "  <" << to_string(matrix_->shape()) << " sparse gpuArray whose data went with a reset>";
}

void SparseValue::restore(bool complex, const octave_value& elements) {
  if (!elements.issparse())
    error_with_id("gpulab:load:damaged", "load: a saved gpuArray is cut short or damaged");
  matrix_ = guarded([&] {
    const Sparse matrix = sparse::to_sparse(to_sparse_value(elements.get_rep()));
    return complex ? sparse::converted(matrix, ElementType::complex128) : matrix;
  });
  array_ = sparse::zero_of(matrix_->type(), Shape());
}

Value to_sparse_value(const octave_base_value& value) {
  if (const SparseValue* on_device = sparse_in(value)) return on_device->matrix();
  if (value.islogical()) return shared(value.sparse_bool_matrix_value(), ElementType::logical);
  if (value.iscomplex()) return shared(value.sparse_complex_matrix_value(), ElementType::complex128);
  return shared(value.sparse_matrix_value(), ElementType::float64);
}

octave_value gather(const SparseMatrix& matrix) {
  if (matrix.type() == ElementType::logical) return downloaded<SparseBoolMatrix>(matrix);
  return is_complex(matrix.type()) ? downloaded<SparseComplexMatrix>(matrix)
                                   : downloaded<::SparseMatrix>(matrix);
}

octave_value sparse_if_special(const octave_value& value) {
  if ((!value.is_diag_matrix() && !value.is_perm_matrix()) || value.is_single_type()) return value;
  if (value.is_perm_matrix()) return ::SparseMatrix(value.perm_matrix_value());
  if (value.iscomplex()) return SparseComplexMatrix(value.complex_diag_matrix_value());
  return ::SparseMatrix(value.diag_matrix_value());
}

}  // namespace gpulab::octave_host
