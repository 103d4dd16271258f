#include "saved_form.hpp"

#include <octave/ov-class.h>
#include <octave/ov-classdef.h>
#include <octave/ov-fcn-handle.h>
#include <octave/parse.h>

#include "core/error.hpp"
#include "device/debugging.hpp"
#include "runtime/fault.hpp"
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

// A get method may have stored something too, so every property is put back.
SavedForm::~SavedForm() {
  if (!has_replaced_) return;
  for (auto& [address, visit] : visits_) {
    for (const auto& [name, value] : visit.originals) visit.object.put(name, value);
  }
}

bool SavedForm::is_rescue() const { return format_.is_last_chance || is_device_lost(); }

std::optional<octave_value> SavedForm::of(const octave_value& value) {
  if (!value.is_defined()) return std::nullopt;
  if (value.class_name() == "gpuArray") return of_array(value);
  if (value.iscell()) return of_cells(value.cell_value());
  if (value.isstruct()) return of_fields(value.map_value());
  if (value.isobject()) return of_object(value);
  if (value.is_function_handle() && value.fcn_handle_value()->is_anonymous()) return of_function(value);
  return std::nullopt;
}

// It is read for any format, since only that shows whether it can be.
std::optional<octave_value> SavedForm::of_array(const octave_value& array) {
  // The first read of an array that failed a check raises the error, and the second may give it with NaN.
  for (bool is_second = false;; is_second = true) {
    try {
      const octave_value elements = gather(array);
      if (format_.is_portable || format_.is_named_mat || is_device_lost()) return elements;
      return std::nullopt;
    } catch (const FailedCheck& problem) {
      failed_check = problem.what();
      if (!is_second) continue;
    } catch (const Error&) {
      if (!is_rescue()) throw;
    }
    ++lost_arrays;
    return Matrix();
  }
}

std::optional<octave_value> SavedForm::of_object(const octave_value& object) {
  const std::string name = object.class_name();
  if (name == "gpulab.view") return leave_out();
  if (name == "parallel.gpu.CUDADevice") {
    ++devices_;
    return is_device_lost() ? leave_out() : properties_of(object);
  }
  if (object.is_classdef_object() && format_.has_objects) return of_classdef(object);
  if (object.type_name() == "class") {
    const auto fields = of_fields(object.map_value());
    if (!fields) return std::nullopt;
    return octave_value(new octave_class(*fields, name, object.parent_class_name_list()));
  }
  // Other objects are Octave's concern, except in the one save that must rescue a workspace.
  if (!is_rescue()) return std::nullopt;
  // In a portable format, a kernel must ask the device.
  const bool can_be_written = object.is_classdef_object() == format_.is_portable;
  return can_be_written ? std::nullopt : std::optional(leave_out());
}

// A get method can make a gpuArray out of nothing. Then an old-style object stands in, which is written
// alike.
std::optional<octave_value> SavedForm::of_classdef(const octave_value& value) {
  const octave::cdef_object object = value.classdef_object_value()->get_object();
  const ::Array<octave::cdef_object> elements =
      object.is_array() ? object.array_value() : ::Array<octave::cdef_object>(dim_vector(1, 1), object);
  octave_map fields(elements.dims());
  bool needs_stand_in = false;
  for (octave_idx_type index = 0; index < elements.numel(); ++index) {
    octave::cdef_object element = elements(index);
    if (!element.ok()) continue;
    const auto properties = element.get_class().get_property_map(octave::cdef_class::property_all);
    const auto [entry, is_first] = visits_.try_emplace(std::as_const(element).get_rep(), Visit{element});
    Visit& visit = entry->second;
    if (std::exchange(visit.is_open, true)) {
      if (is_rescue()) return leave_out();
      fail("save:cycle", "save: a {} refers to itself, which Octave cannot write. Break that link first",
           value.class_name());
    }
    for (const auto& [key, property] : properties) {
      const std::string name = property.get_name();
      if (!is_first || property.get("Dependent").bool_value()) continue;
      visit.originals[name] = element.get(name);
      if (const auto form = of(visit.originals[name])) {
        has_replaced_ = true;
        element.put(name, *form);
      }
    }
    for (const auto& [key, property] : properties) {
      const std::string name = property.get_name();
      const octave_value seen = property.get_value(element, false);
      const auto form = property.get("GetMethod").isempty() ? std::nullopt : of(seen);
      needs_stand_in |= form.has_value();
      fields.contents(name)(index) = form.value_or(seen);
    }
    visit.is_open = false;
  }
  return needs_stand_in ? std::optional(octave_value(new octave_class(fields, value.class_name())))
                        : std::nullopt;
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

std::optional<octave_map> SavedForm::of_fields(octave_map fields) {
  bool changed = false;
  for (const std::string& name : fields.fieldnames().std_list()) {
    const auto contents = of_cells(std::as_const(fields).contents(name));
    if (contents) fields.setfield(name, *contents);
    changed |= contents.has_value();
  }
  return changed ? std::optional(fields) : std::nullopt;
}

// One that has lost any of its variables would no longer work, so it is left out.
std::optional<octave_value> SavedForm::of_function(const octave_value& function) {
  const auto losses = [&] { return lost_arrays + lost_objects + devices_; };
  const int arrays = lost_arrays;
  const int before = losses();
  const auto captured = of(captured_by(function));
  if (!captured) return std::nullopt;
  if (losses() > before) {
    lost_arrays = arrays;
    return leave_out();
  }
  const octave_scalar_map fields = captured->scalar_map_value();
  octave::stack_frame::local_vars_map variables;
  for (const std::string& name : fields.fieldnames().std_list()) variables[name] = fields.getfield(name);
  return octave_value(new octave_fcn_handle(function.fcn_handle_value()->fcn_val(), variables));
}

octave_value SavedForm::leave_out() {
  ++lost_objects;
  return Matrix();
}

}  // namespace gpulab::octave_host
