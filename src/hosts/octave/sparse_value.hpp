// A sparse gpuArray: a second type of the class gpuArray, so that `array_in` never takes it for a full one.
#pragma once

#include "builtins/value.hpp"
#include "gpu_array_value.hpp"

namespace gpulab::octave_host {

// Its base holds an empty array, which answers for the type of the elements.
class SparseValue : public GpuArrayValue {
 public:
  // For the type registry and for load, without starting the device. It is 0x0.
  SparseValue() = default;
  explicit SparseValue(Sparse matrix);

  Sparse matrix() const;

  octave_base_value* clone() const override { return new SparseValue(*this); }
  octave_base_value* empty_clone() const override { return new SparseValue; }

  dim_vector dims() const override;
  octave_idx_type numel() const override { return dims().safe_numel(); }
  octave_idx_type nnz() const override;
  octave_idx_type nzmax() const override { return std::max<octave_idx_type>(nnz(), 1); }
  std::size_t byte_size() const override;
  bool issparse() const override { return true; }

  bool is_true() const override;
  octave_value full_value() const override;
  const octave_idx_type* mex_get_ir() const override {
    return static_cast<const octave_idx_type*>(mex_get_data());
  }
  const octave_idx_type* mex_get_jc() const override { return mex_get_ir(); }

  bool print_as_scalar() const override { return isempty(); }
  void print_raw(std::ostream& stream, bool as_read_syntax) const override;

 private:
  octave_value on_host() const override;
  void restore(bool complex, const octave_value& elements) override;

  Sparse matrix_;

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

// Null unless `value` is a sparse gpuArray.
inline const SparseValue* sparse_in(const octave_base_value& value) {
  return value.type_id() == SparseValue::static_type_id() ? &static_cast<const SparseValue&>(value) : nullptr;
}

inline bool is_on_device(const octave_value& value) {
  return array_in(value.get_rep()) != nullptr || sparse_in(value.get_rep()) != nullptr;
}

// `value` is sparse, on the host or the device. Host elements are shared, not copied.
Value to_sparse_value(const octave_base_value& value);

octave_value gather(const SparseMatrix& matrix);

// Octave's diagonal and permutation matrices act as sparse ones beside a sparse matrix, and may be too
// large to fill. Anything else is returned as it is.
octave_value sparse_if_special(const octave_value& value);

}  // namespace gpulab::octave_host
