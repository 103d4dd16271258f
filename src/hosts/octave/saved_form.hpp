// What `save` writes in place of a value. Octave stops at the first that it cannot write, and then it cannot
// load the file.
#pragma once

#include <octave/oct.h>

#include <optional>

namespace gpulab::octave_host {

class SavedForm {
 public:
  struct Format {
    bool is_portable;  // not one of Octave's own
    bool is_named_mat;
  };

  explicit SavedForm(Format format) : format_(format) {}

  // Nothing if the value is saved as it is. Throws for an array that cannot be read, unless the GPU is lost.
  std::optional<octave_value> of(const octave_value& value);

  // Whether [] has stood for either.
  bool lacks_arrays() const { return lacks_arrays_; }
  bool lacks_objects() const { return lacks_objects_; }

 private:
  std::optional<octave_value> of_array(const octave_value& array);
  std::optional<octave_value> of_object(const octave_value& object);
  std::optional<Cell> of_cells(const Cell& cells);
  std::optional<octave_value> of_fields(octave_map fields);
  std::optional<octave_value> of_holder(const octave_value& contents);
  octave_value leave_out();

  Format format_;
  bool lacks_arrays_ = false;
  bool lacks_objects_ = false;
};

}  // namespace gpulab::octave_host
