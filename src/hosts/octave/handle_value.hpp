// What kernels, pointers and libraries share: one object, however often it is copied, which is saved as an
// empty one since addresses and loaded code mean nothing to another process.
#pragma once

#include <octave/oct.h>

namespace gpulab::octave_host {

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
