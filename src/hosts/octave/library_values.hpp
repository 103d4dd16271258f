// Converts between Octave's values and those of calls into libraries, three of which are types of their own.
#pragma once

#include <octave/oct.h>

#include "ffi/commands.hpp"

namespace gpulab::octave_host {

using LibraryArguments = SmallVector<ffi::Datum, 16>;

ffi::Datum to_datum(const octave_value& value);
LibraryArguments to_data(const octave_value_list& values);
octave_value from_datum(const ffi::Datum& datum);
octave_value_list from_data(const ffi::Data& data);

// Raises Octave's errors.
octave_value_list run(const ffi::Verb& verb, const octave_value_list& arguments, int outputs);

// Each type has the same three calls. The last gives null for a value of any other type.

void register_enum_type(octave::type_info& types);
octave_value wrap(const ffi::EnumValue& value);
const ffi::EnumValue* enum_in(const octave_base_value& value);

void register_pointer_type(octave::type_info& types);
octave_value wrap(const ffi::SharedPointer& pointer);
const ffi::SharedPointer* pointer_in(const octave_base_value& value);

void register_session_type(octave::type_info& types);
octave_value wrap(const ffi::Bound& bound);
const ffi::Bound* session_in(const octave_base_value& value);

// What lib.pointer and gpulab.library share: one object, however often it is copied, which is saved as
// an empty one since addresses mean nothing to another process.
class HandleValue : public octave_base_value {
 public:
  dim_vector dims() const override { return {1, 1}; }
  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool isobject() const override { return true; }
  bool is_instance_of(const std::string& name) const override { return name == "handle"; }

  using octave_base_value::subsref;
  octave_value subsref(const std::string& type, const std::list<octave_value_list>& subscripts) override {
    const octave_value_list results = subsref(type, subscripts, 1);
    return results.empty() ? octave_value() : results(0);
  }
  octave_value subsref(const std::string& type, const std::list<octave_value_list>& subscripts,
                       bool /*auto_add*/) override {
    return subsref(type, subscripts);
  }

  void print(std::ostream& stream, bool as_read_syntax) override { print_raw(stream, as_read_syntax); }

  bool save_ascii(std::ostream& /*stream*/) override { return true; }
  bool load_ascii(std::istream& /*stream*/) override { return become_empty(); }
  bool save_binary(std::ostream& /*stream*/, bool /*as_floats*/) override { return true; }
  bool load_binary(std::istream& /*stream*/, bool /*swap*/,
                   octave::mach_info::float_format /*format*/) override {
    return become_empty();
  }
  bool save_hdf5(octave_hdf5_id /*group*/, const char* /*name*/, bool /*as_floats*/) override { return true; }
  bool load_hdf5(octave_hdf5_id /*group*/, const char* /*name*/) override { return become_empty(); }

 protected:
  virtual bool become_empty() { return true; }
};

}  // namespace gpulab::octave_host
