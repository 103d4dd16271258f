#include "saved_form.hpp"

#include <octave/ov-fcn-handle.h>
#include <octave/parse.h>

#include "core/error.hpp"
#include "device/debugging.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

octave_value properties_of(octave_value object) {
  octave_scalar_map fields;
  for (const std::string& name :
       octave::feval("properties", ovl(object), 1)(0).string_vector_value().std_list())
    fields.assign(name, object.subsref(".", {ovl(name)}, 1)(0));
  return fields;
}

octave_value captured_by(const octave_value& function) {
  const octave_value frames = function.fcn_handle_value()->workspace();
  return frames.iscell() ? frames.cell_value()(0) : frames;
}

}  // namespace

std::optional<octave_value> SavedForm::of(const octave_value& value) {
  if (!value.is_defined()) return std::nullopt;
  if (value.class_name() == "gpuArray") return of_array(value);
  if (value.iscell()) return of_cells(value.cell_value());
  if (value.isstruct()) return of_fields(value.map_value());
  if (value.isobject()) return of_object(value);
  if (value.is_function_handle() && value.fcn_handle_value()->is_anonymous())
    return of_holder(captured_by(value));
  return std::nullopt;
}

// It is read for any format, so that its error comes before the file is opened.
std::optional<octave_value> SavedForm::of_array(const octave_value& array) {
  try {
    const octave_value elements = gather(array);
    if (format_.is_portable || format_.is_named_mat || is_device_lost()) return elements;
    return std::nullopt;
  } catch (const Error&) {
    if (!is_device_lost()) throw;
    lacks_arrays_ = true;
    return Matrix();
  }
}

std::optional<octave_value> SavedForm::of_object(const octave_value& object) {
  const std::string name = object.class_name();
  if (name == "gpulab.view") return leave_out();
  if (name == "parallel.gpu.CUDADevice") return is_device_lost() ? leave_out() : properties_of(object);
  // Other objects are Octave's concern, except in the one save that must rescue a workspace.
  if (!is_device_lost()) return std::nullopt;
  if (object.type_name() == "class") return of_fields(object.map_value());
  // Octave writes a classdef object in the portable formats alone; a kernel there must ask the device.
  const bool can_be_written = object.is_classdef_object() ? format_.is_portable : !format_.is_portable;
  return can_be_written ? std::nullopt : std::optional(leave_out());
}

std::optional<Cell> SavedForm::of_cells(const Cell& cells) {
  std::optional<Cell> changed;
  for (octave_idx_type index = 0; index < cells.numel(); ++index) {
    const auto element = of(cells(index));
    if (element && !changed) changed = cells;
    if (element) (*changed)(index) = *element;
  }
  return changed;
}

std::optional<octave_value> SavedForm::of_fields(octave_map fields) {
  bool changed = false;
  for (const std::string& name : fields.fieldnames().std_list()) {
    const auto contents = of_cells(std::as_const(fields).contents(name));
    if (contents) fields.setfield(name, *contents);
    changed |= contents.has_value();
  }
  return changed ? std::optional<octave_value>(fields) : std::nullopt;
}

// For a value whose contents cannot be exchanged: it is saved whole, or not at all.
std::optional<octave_value> SavedForm::of_holder(const octave_value& contents) {
  if (!SavedForm({}).of(contents)) return std::nullopt;
  return leave_out();
}

octave_value SavedForm::leave_out() {
  lacks_objects_ = true;
  return Matrix();
}

}  // namespace gpulab::octave_host
