#include "gpu_array_value.hpp"

#include <octave/ov-typeinfo.h>

#include "array/elementwise.hpp"
#include "barrier.hpp"
#include "calls.hpp"
#include "class_ranking.hpp"
#include "octave_interpreter.hpp"
#include "values.hpp"

namespace gpulab::octave_host {

namespace {

const octave_function* running_function() { return octave_interpreter().get_evaluator().current_function(); }

}  // namespace

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(GpuArrayValue, "gpuArray", "gpuArray")

dim_vector dimensions_of(const Shape& shape) {
  dim_vector dimensions = dim_vector::alloc(static_cast<int>(shape.rank()));
  for (int dimension = 0; dimension < dimensions.ndims(); ++dimension)
    dimensions(dimension) = shape[dimension];
  return dimensions;
}

Shape shape_from(const dim_vector& dimensions) {
  Extents extents;
  for (int dimension = 0; dimension < dimensions.ndims(); ++dimension)
    extents.push_back(dimensions(dimension));
  return Shape(std::move(extents));
}

builtin_type_t GpuArrayValue::builtin_type() const {
  guarded(rank_below_users_classes);
  return btyp_unknown;
}

// An .oct file that finds one inside a cell or a struct expects an array.
bool GpuArrayValue::isobject() const {
  const octave_function* asker = running_function();
  return asker == nullptr || !asker->is_dld_function();
}

void GpuArrayValue::add(double step) {
  array_ = guarded([&] { return op::plus(array_, step); });
}

octave_value GpuArrayValue::apply_named(const std::string& name) const {
  if (function_table().contains(name)) return call(function_named(name), {this});
  return guarded([&] { return octave_value(fall_back(name, {}, ovl(octave_value(clone())), 1)(0)); });
}

octave_value GpuArrayValue::reduce_named(const std::string& name, int dimension) const {
  if (dimension < 0) return apply_named(name);
  return call(function_named(name), ovl(octave_value(clone()), dimension + 1), 1)(0);
}

octave_value GpuArrayValue::reshape(const dim_vector& dimensions) const {
  return call(function_named("reshape"), ovl(octave_value(clone()), dimensions.as_array()), 1)(0);
}

octave_value GpuArrayValue::resize(const dim_vector& dimensions, bool fill) const {
  return guarded([&] { return upload_if_possible(read().resize(dimensions, fill)); });
}

octave_value GpuArrayValue::on_host() const {
  return guarded([&] { return gather(array_); });
}

octave_value GpuArrayValue::read() const {
  if (numel() <= 1) return on_host();
  const octave_function* reader = running_function();
  guarded([&] {
    if (reader != nullptr && !reader->is_user_code()) return note_fallback(reader->name());
    note_fallback("gpuArray", "this use, which needs an array on the host");
  });
  return on_host();
}

bool GpuArrayValue::is_true() const {
  return guarded([&] { return gpulab::is_true(array_); });
}

const void* GpuArrayValue::mex_get_data() const {
  error_with_id("gpulab:mex:deviceData",
                "this MEX file read a gpuArray with mxGetData or its kin, which take only host arrays. "
                "Pass gather(x), or use mxGPUCreateFromMxArray and mxGPUGetDataReadOnly in the file");
}

bool GpuArrayValue::print_name_tag(std::ostream& stream, const std::string& name) const {
  if (!print_as_scalar()) return octave_base_value::print_name_tag(stream, name);
  indent(stream);
  stream << name << " = ";
  return false;
}

void GpuArrayValue::print(std::ostream& stream, bool as_read_syntax) {
  print_raw(stream, as_read_syntax);
  newline(stream);
}

void GpuArrayValue::print_raw(std::ostream& stream, bool as_read_syntax) const {
  if (array_.exists()) return on_host().print_raw(stream, as_read_syntax);
  stream << "  <" << to_string(array_.shape()) << " gpuArray whose data went with a reset>";
}

// The workspace view asks for this after every command, so it must not start any work.
void GpuArrayValue::short_disp(std::ostream& stream) const {
  stream << gpulab::describe(array_.type()) << " on the device";
}

}  // namespace gpulab::octave_host
