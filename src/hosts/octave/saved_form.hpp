// What `save` writes in place of a value. Octave stops at the first that it cannot write, and then it cannot
// load the file.
#pragma once

#include <octave/oct.h>
// It needs the above.
#include <octave/cdef-object.h>

#include <map>
#include <optional>

namespace gpulab::octave_host {

// A classdef object cannot be copied, since a copy of a handle would run its destructor. So its properties
// hold their saved forms for as long as this lives.
class SavedForm {
 public:
  struct Format {
    bool is_portable = false;  // not one of Octave's own
    bool is_named_mat = false;
    bool has_objects = false;     // Octave writes each property of a classdef object
    bool is_last_chance = false;  // the process is ending, so [] stands for whatever cannot be written
  };

  explicit SavedForm(Format format) : format_(format) {}
  SavedForm(const SavedForm&) = delete;
  ~SavedForm();

  // Nothing if the value is saved as it is. Throws for an array that cannot be read, unless it failed a check
  // or this is a rescue.
  std::optional<octave_value> of(const octave_value& value);

  // How often [] has stood for either.
  int lost_arrays = 0;
  int lost_objects = 0;

  std::string failed_check;  // the message of the last that an array has raised

 private:
  struct Visit {
    octave::cdef_object object;
    std::map<std::string, octave_value> originals = {};
    bool is_open = false;
  };

  bool is_rescue() const;
  std::optional<octave_value> of_array(const octave_value& array);
  std::optional<octave_value> of_object(const octave_value& object);
  std::optional<octave_value> of_classdef(const octave_value& value);
  std::optional<Cell> of_cells(const Cell& cells);
  std::optional<octave_map> of_fields(octave_map fields);
  std::optional<octave_value> of_function(const octave_value& function);
  octave_value leave_out();

  Format format_;
  int devices_ = 0;
  bool has_replaced_ = false;
  std::map<const octave::cdef_object_rep*, Visit> visits_;
};

}  // namespace gpulab::octave_host
