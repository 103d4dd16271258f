// gpulab.library, and each of its functions, as a native type of Octave's interpreter.
#include "library_values.hpp"
// These need the above.
#include <octave/ov-typeinfo.h>

#include <algorithm>

#include "barrier.hpp"
#include "dispatch.hpp"
#include "ffi/session.hpp"
#include "octave_interpreter.hpp"

namespace gpulab::octave_host {
namespace {

using Subscripts = std::list<octave_value_list>;

// A function is a value of its own because Octave evaluates blas.f apart when an argument says "end".
class SessionValue : public HandleValue {
 public:
  SessionValue() = default;
  explicit SessionValue(ffi::SessionReference bound) : bound_(std::move(bound)) {}

  static inline int id = -1;
  const ffi::SessionReference& bound() const { return bound_; }

  int type_id() const override { return id; }
  std::string type_name() const override { return "gpulab.library"; }
  std::string class_name() const override { return "gpulab.library"; }
  octave_base_value* clone() const override { return new SessionValue(bound_); }
  octave_base_value* empty_clone() const override { return new SessionValue; }

  // What a MAT file holds.
  octave_map map_value() const override { return octave_scalar_map(); }

  using HandleValue::subsref;
  octave_value_list subsref(const std::string& type, const Subscripts& subscripts, int outputs) override {
    return guarded([&]() -> octave_value_list {
      if (!bound_.session) fail("ffi:unloaded", "this gpulab.library came from a file. Make it again");
      const bool is_function = !bound_.function.empty();
      if (type[0] != (is_function ? '(' : '.'))
        fail("ffi:argumentClass", "a gpulab.library is used as in blas.cublasSscal(...) or blas.CUBLAS_OP_N");
      if (is_function) return invoke(bound_.function, type, subscripts, 1, outputs);
      const std::string name = subscripts.front()(0).string_value();
      if (type.starts_with(".(") && !bound_.session->library().declarations().constants.contains(name))
        return invoke(name, type, subscripts, 2, outputs);
      return from_call_value(member_of(bound_.session, name)).next_subsref(outputs, type, subscripts);
    });
  }

  octave_value subsasgn(const std::string& /*type*/, const Subscripts& /*subscripts*/,
                        const octave_value& /*value*/) override {
    error_with_id("gpulab:ffi:readOnly", "nothing in a gpulab.library can be assigned");
  }

  void print_raw(std::ostream& stream, bool /*as_read_syntax*/) const override {
    indent(stream);
    stream << "  " << (bound_.session ? summary_of(bound_) : "an empty gpulab.library");
    newline(stream);
  }

 private:
  // The arguments are the last of the first `steps` subscripts.
  octave_value_list invoke(const std::string& function, const std::string& type, const Subscripts& subscripts,
                           std::size_t steps, int outputs) const {
    const LibraryArguments arguments =
        to_call_values(*std::next(subscripts.begin(), static_cast<std::ptrdiff_t>(steps) - 1));
    const bool is_last = steps == type.size();
    octave_value_list results = from_call_values(bound_.session->call(
        function, {arguments.data(), arguments.size()}, is_last ? outputs_wanted(outputs) : 1));
    return is_last ? results : results(0).next_subsref(outputs, type, subscripts, steps);
  }

  ffi::SessionReference bound_;
};

bool install_session_methods() {
  const ffi::Verb& listing = *std::ranges::find(ffi::library_verbs(), "libfunctions", &ffi::Verb::name);
  const auto body = [&listing](const octave_value_list& arguments, int outputs) {
    return run(listing, arguments, outputs);
  };
  install_method(octave_interpreter().get_symbol_table(), "methods", body, "gpulab.library");
  return true;
}

}  // namespace

void register_session_type(octave::type_info& types) {
  SessionValue::id = types.register_type("gpulab.library", "gpulab.library", octave_value(new SessionValue));
}

octave_value wrap(const ffi::SessionReference& bound) {
  [[maybe_unused]] static const bool installed = install_session_methods();
  return octave_value(new SessionValue(bound));
}

const ffi::SessionReference* session_in(const octave_base_value& value) {
  return value.type_id() == SessionValue::id ? &static_cast<const SessionValue&>(value).bound() : nullptr;
}

}  // namespace gpulab::octave_host
