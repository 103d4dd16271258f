// gpuArray as a native type of Octave's interpreter. An operator on a classdef would cost many times more,
// and `if` on one is silently false.
#pragma once

#include <octave/oct.h>

#include "runtime/array.hpp"

namespace gpulab::octave_host {

dim_vector dimensions_of(const Shape& shape);
Shape shape_from(const dim_vector& dimensions);

class GpuArrayValue : public octave_base_value {
 public:
  // The type registry keeps one of these until the process ends; an empty array owns no device memory.
  GpuArrayValue() : array_(filled(Scalar(), Shape())) {}
  explicit GpuArrayValue(Array array) : array_(std::move(array)) {}

  const Array& array() const { return array_; }

  // g++ and g--.
  void add(double step);

  octave_base_value* clone() const override { return new GpuArrayValue(array_); }
  octave_base_value* empty_clone() const override {
    return new GpuArrayValue(filled(Scalar::of(array_.type(), 0), Shape()));
  }

  dim_vector dims() const override { return dimensions_of(array_.shape()); }
  octave_idx_type numel() const override { return array_.count(); }
  std::size_t byte_size() const override { return array_.bytes(); }

  // Unknown, or Octave would dispatch to no method. It asks this as it chooses the class of a call.
  builtin_type_t builtin_type() const override;

  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool isobject() const override;
  bool is_matrix_type() const override { return true; }
  bool isnumeric() const override { return !islogical(); }
  bool islogical() const override { return is(ElementType::logical); }
  bool isfloat() const override { return is_float(array_.type()); }
  bool isinteger() const override { return is_integer(array_.type()); }
  // These go by the type, since Octave asks on its way to other things. The functions are methods.
  bool isreal() const override { return !iscomplex(); }
  bool iscomplex() const override { return is_complex(array_.type()); }
  bool is_real_scalar() const override { return !issparse() && numel() == 1 && isreal(); }
  bool is_real_matrix() const override { return !issparse() && numel() != 1 && isreal(); }
  bool is_complex_scalar() const override { return !issparse() && numel() == 1 && iscomplex(); }
  bool is_complex_matrix() const override { return !issparse() && numel() != 1 && iscomplex(); }
  bool is_bool_scalar() const override { return is_real_scalar() && islogical(); }
  bool is_bool_matrix() const override { return is_real_matrix() && islogical(); }
  bool is_double_type() const override { return is(ElementType::float64); }
  bool is_single_type() const override { return is(ElementType::float32); }
  bool is_int8_type() const override { return is(ElementType::int8); }
  bool is_int16_type() const override { return is(ElementType::int16); }
  bool is_int32_type() const override { return is(ElementType::int32); }
  bool is_int64_type() const override { return is(ElementType::int64); }
  bool is_uint8_type() const override { return is(ElementType::uint8); }
  bool is_uint16_type() const override { return is(ElementType::uint16); }
  bool is_uint32_type() const override { return is(ElementType::uint32); }
  bool is_uint64_type() const override { return is(ElementType::uint64); }
  bool is_instance_of(const std::string& name) const override {
    return name == gpulab::class_name(array_.type()) || name == "parallel.gpu.GPUArray";
  }

  // Indexing, in gpu_array_indexing.cpp.
  octave_value subsref(const std::string& type, const std::list<octave_value_list>& subscripts) override;
  octave_value_list subsref(const std::string& type, const std::list<octave_value_list>& subscripts,
                            int outputs) override;
  octave_value subsref(const std::string& type, const std::list<octave_value_list>& subscripts,
                       bool /*auto_add*/) override {
    return subsref(type, subscripts);
  }
  octave_value do_index_op(const octave_value_list& subscripts, bool resize_ok) override;
  octave_value subsasgn(const std::string& type, const std::list<octave_value_list>& subscripts,
                        const octave_value& value) override;

  // What built-in functions call when they are reached without dispatch, as by cellfun.
  octave_value map(unary_mapper_t mapper) const override { return apply_named(get_umap_name(mapper)); }
  octave_value as_double() const override { return apply_named("double"); }
  octave_value as_single() const override { return apply_named("single"); }
  octave_value as_int8() const override { return apply_named("int8"); }
  octave_value as_int16() const override { return apply_named("int16"); }
  octave_value as_int32() const override { return apply_named("int32"); }
  octave_value as_int64() const override { return apply_named("int64"); }
  octave_value as_uint8() const override { return apply_named("uint8"); }
  octave_value as_uint16() const override { return apply_named("uint16"); }
  octave_value as_uint32() const override { return apply_named("uint32"); }
  octave_value as_uint64() const override { return apply_named("uint64"); }
  // switch relies on these, and the base class would silently answer 0.
  octave_value all(int dimension) const override { return reduce_named("all", dimension); }
  octave_value any(int dimension) const override { return reduce_named("any", dimension); }
  octave_value squeeze() const override { return apply_named("squeeze"); }
  octave_value full_value() const override { return octave_value(clone()); }
  octave_value reshape(const dim_vector& dimensions) const override;
  octave_value resize(const dim_vector& dimensions, bool fill) const override;

  // Where the interpreter needs host values. Reading more than a scalar this way is a counted fallback.
  bool is_true() const override;
  octave::idx_vector index_vector(bool require_integers) const override {
    return on_host().index_vector(require_integers);
  }
#define GPULAB_READ_AS(name) \
  decltype(octave_value().name()) name(bool force) const override { return read().name(force); }
#define GPULAB_READ_AS_INTEGERS(type)                                                         \
  octave_##type type##_scalar_value() const override { return read().type##_scalar_value(); } \
  type##NDArray type##_array_value() const override { return read().type##_array_value(); }
  GPULAB_READ_AS(double_value)
  GPULAB_READ_AS(float_value)
  GPULAB_READ_AS(complex_value)
  GPULAB_READ_AS(float_complex_value)
  GPULAB_READ_AS(bool_value)
  GPULAB_READ_AS(matrix_value)
  GPULAB_READ_AS(float_matrix_value)
  GPULAB_READ_AS(complex_matrix_value)
  GPULAB_READ_AS(float_complex_matrix_value)
  GPULAB_READ_AS(bool_matrix_value)
  GPULAB_READ_AS(array_value)
  GPULAB_READ_AS(float_array_value)
  GPULAB_READ_AS(complex_array_value)
  GPULAB_READ_AS(float_complex_array_value)
  GPULAB_READ_AS(bool_array_value)
  GPULAB_READ_AS(char_array_value)
  GPULAB_READ_AS(sparse_matrix_value)
  GPULAB_READ_AS(sparse_complex_matrix_value)
  GPULAB_READ_AS(sparse_bool_matrix_value)
  GPULAB_READ_AS_INTEGERS(int8)
  GPULAB_READ_AS_INTEGERS(int16)
  GPULAB_READ_AS_INTEGERS(int32)
  GPULAB_READ_AS_INTEGERS(int64)
  GPULAB_READ_AS_INTEGERS(uint8)
  GPULAB_READ_AS_INTEGERS(uint16)
  GPULAB_READ_AS_INTEGERS(uint32)
  GPULAB_READ_AS_INTEGERS(uint64)
#undef GPULAB_READ_AS
#undef GPULAB_READ_AS_INTEGERS
  octave_value convert_to_str_internal(bool pad, bool force, char quote) const override {
    return read().convert_to_str(pad, force, quote);
  }
  const void* mex_get_data() const override;

  bool print_as_scalar() const override { return array_.count() <= 1; }
  bool print_name_tag(std::ostream& stream, const std::string& name) const override;
  void print(std::ostream& stream, bool as_read_syntax) override;
  void print_raw(std::ostream& stream, bool as_read_syntax) const override;
  void short_disp(std::ostream& stream) const override;

  // Octave's own file formats, in gpu_array_saving.cpp.
  bool save_ascii(std::ostream& stream) override;
  bool load_ascii(std::istream& stream) override;
  bool save_binary(std::ostream& stream, bool as_floats) override;
  bool load_binary(std::istream& stream, bool swap, octave::mach_info::float_format format) override;
  bool save_hdf5(octave_hdf5_id group, const char* name, bool as_floats) override;
  bool load_hdf5(octave_hdf5_id group, const char* name) override;

 protected:
  virtual octave_value on_host() const;
  virtual void restore(bool complex, const octave_value& elements);
  octave_value read() const;

  Array array_;

 private:
  bool is(ElementType type) const { return real_of(array_.type()) == type; }
  octave_value apply_named(const std::string& name) const;
  octave_value reduce_named(const std::string& name, int dimension) const;

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

// Null unless `value` is a full gpuArray.
inline const Array* array_in(const octave_base_value& value) {
  return value.type_id() == GpuArrayValue::static_type_id()
             ? &static_cast<const GpuArrayValue&>(value).array()
             : nullptr;
}

}  // namespace gpulab::octave_host
