#include "libraries.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/defaults.h>
#include <octave/load-path.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>

#include "barrier.hpp"
#include "library_values.hpp"
#include "octave_interpreter.hpp"

namespace gpulab::octave_host {
namespace {

// Octave's own folders hold no libraries, and are too many to search at each load.
ffi::Folders search_path() {
  ffi::Folders folders;
  for (const std::string& folder : octave_interpreter().get_load_path().dir_list()) {
    if (folder != "." && !folder.starts_with(octave::config::fcn_file_dir())) folders.emplace_back(folder);
  }
  return folders;
}

octave_value_list with_prototypes_read(octave_value_list arguments) {
  if (arguments.length() < 2 || !arguments(1).is_function_handle()) return arguments;
  arguments(1) = octave::feval("gpulab_prototypes", ovl(arguments(1)), 1)(0);
  return arguments;
}

// Stands before the file in +gpulab, which holds the help: that would take longer than the call itself, and
// Octave 7 could not index its result.
class LibraryFunction : public octave_builtin {
 public:
  LibraryFunction(const std::string& name, const ffi::Verb& verb) : octave_builtin(fcn{}, name), verb_(verb) {
    lock();
  }

  octave_value_list execute(octave::tree_evaluator& /*evaluator*/, int outputs,
                            const octave_value_list& arguments) override {
    return run(verb_, arguments, outputs);
  }

  octave_value_list subsref(const std::string& type, const std::list<octave_value_list>& subscripts,
                            int outputs) override {
    if (type[0] != '(') return octave_builtin::subsref(type, subscripts, outputs);
    const octave_value_list results = run(verb_, subscripts.front(), type.size() == 1 ? outputs : 1);
    return type.size() == 1 ? results : octave_value(results(0)).next_subsref(outputs, type, subscripts);
  }

  std::string doc_string(const std::string& /*method*/) const override {
    bool found = false;
    return octave::get_help_from_file(octave::file_in_path(fmt::format("+gpulab/{}.m", verb_.name), ""),
                                      found);
  }

 private:
  const ffi::Verb& verb_;
};

}  // namespace

octave_value_list run(const ffi::Verb& verb, const octave_value_list& arguments, int outputs) {
  return guarded([&] {
    const LibraryArguments data =
        to_call_values(verb.name == "loadlibrary" ? with_prototypes_read(arguments) : arguments);
    return from_call_values(verb({{data.data(), data.size()}, outputs_wanted(outputs), search_path}));
  });
}

void install_libraries(octave::interpreter& interpreter) {
  register_enum_type(interpreter.get_type_info());
  register_pointer_type(interpreter.get_type_info());
  register_session_type(interpreter.get_type_info());
  // As if defined at the prompt, since Octave 7 would warn that the files in +gpulab shadow built-ins.
  for (const ffi::Verb& verb : ffi::library_verbs()) {
    const auto install = [&](const std::string& name) {
      interpreter.get_symbol_table().install_cmdline_function(name,
                                                              octave_value(new LibraryFunction(name, verb)));
    };
    const std::string name(verb.name);
    install("gpulab." + name);
    if (name != "library" && name != "constants") install(name);
  }
}

}  // namespace gpulab::octave_host
