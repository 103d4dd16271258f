// The entry of the Octave module: loads the type, and passes calls on to the function table.
#include <octave/oct.h>
// It needs the above.
#include <octave/interpreter.h>

#include "barrier.hpp"
#include "calls.hpp"
#include "compiled_calls.hpp"
#include "dispatch.hpp"
#include "gpu_array_value.hpp"
#include "host_services.hpp"
#include "kernel_value.hpp"
#include "libraries.hpp"
#include "methods.hpp"
#include "missing_functions.hpp"
#include "oct_files.hpp"
#include "operators.hpp"
#include "package_functions.hpp"
#include "precedence.hpp"
#include "sparse_value.hpp"
#include "toolbox_names.hpp"

namespace gpulab::octave_host {
namespace {

void follow_the_path(octave::interpreter& interpreter) {
  const auto catch_up = [&interpreter] {
    keep_missing_functions_last();
    add_oct_file_fallbacks(interpreter);
    note_path_change();
    keep_toolbox_names();
  };
  catch_up();
  for (const char* name : {"addpath", "cd", "chdir", "path", "rehash", "rmpath"}) {
    wrap_function(interpreter.get_symbol_table(), name,
                  [catch_up](const Body& original, const octave_value_list& arguments, int outputs) {
                    octave_value_list results = original(arguments, outputs);
                    catch_up();
                    return results;
                  });
  }
}

void install(octave::interpreter& interpreter) {
  interpreter.mlock();
  if (GpuArrayValue::static_type_id() >= 0) return;
  become_host();
  GpuArrayValue::register_type(interpreter.get_type_info());
  SparseValue::register_type(interpreter.get_type_info());
  install_operators(interpreter.get_type_info());
  install_methods(interpreter.get_symbol_table());
  install_missing_functions(interpreter.get_symbol_table());
  install_kernel_type(interpreter);
  install_package_functions(interpreter.get_symbol_table());
  install_libraries(interpreter);
  install_compiled_calls(interpreter.get_symbol_table());
  follow_the_path(interpreter);
}

// `clear functions` would take a class away from its live objects, and mlock cannot keep one.
void lock_calling_class(octave::interpreter& interpreter) {
  const octave_function* caller = interpreter.get_evaluator().caller_function();
  if (caller == nullptr || !caller->is_classdef_constructor()) return;
  octave_value definition = interpreter.get_symbol_table().find_function(caller->dispatch_class());
  if (definition.is_function()) definition.lock();
}

octave_value_list enter(octave::interpreter& interpreter, const octave_value_list& arguments, int outputs) {
  return guarded([&] {
    install(interpreter);
    lock_calling_class(interpreter);
    if (arguments.empty()) return octave_value_list();
    const std::string name =
        arguments(0).xstring_value("gpulab_call: the first argument must name a function");
    return call(function_named(name), arguments.slice(1, arguments.length() - 1), outputs);
  });
}

}  // namespace
}  // namespace gpulab::octave_host

DEFMETHOD_DLD(gpulab_call, interpreter, arguments, outputs,
              "GPULAB_CALL  Call an entry of gpulab's function table by name.\n"
              "  This serves gpulab's own functions, and may change. See gpuArray instead.") {
  return gpulab::octave_host::enter(interpreter, arguments, outputs);
}
