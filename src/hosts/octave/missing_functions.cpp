#include "missing_functions.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/cdef-class.h>
#include <octave/cdef-property.h>
#include <octave/cdef-utils.h>
#include <octave/load-path.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>

#include <algorithm>

#include "core/name_list.hpp"
#include "dispatch.hpp"
#include "octave_interpreter.hpp"

namespace gpulab::octave_host {
namespace {

bool is_text_among(const octave_value& value, std::string_view names) {
  return value.is_string() && value.ndims() == 2 && value.rows() == 1 &&
         list_has(names, value.string_value());
}

// Octave's finds no class in a package, and gpuArray is none of its classes.
octave_value_list exist_with_classes(const Body& original, const octave_value_list& arguments, int outputs) {
  constexpr std::string_view classes =
      "gpuArray matlab.mixin.Copyable matlab.mixin.SetGet parallel.gpu.CUDADevice parallel.gpu.CUDAKernel "
      "parallel.gpu.GPUArray parallel.gpu.GPUDevice parallel.gpu.RandStream";
  if (arguments.empty() || !is_text_among(arguments(0), classes) || folder_on_path().empty())
    return original(arguments, outputs);
  constexpr double is_class = 8;
  if (arguments.length() == 2 && is_text_among(arguments(1), "class")) return ovl(is_class);
  const octave_value_list found = original(arguments, outputs);
  return arguments.length() == 1 && !found(0).is_true() ? ovl(is_class) : found;
}

// gpulab follows the documentation of R2024b.
octave_value_list older_than(const Body& original, const octave_value_list& arguments, int outputs) {
  try {
    return original(arguments, outputs);
  } catch (const octave::execution_exception&) {
    if (arguments.length() != 2 || !arguments(0).is_string() || folder_on_path().empty()) throw;
    if (!is_text_among(octave::feval("lower", ovl(arguments(0)), 1)(0), "distcomp matlab parallel")) throw;
    return octave::feval("compare_versions", ovl("24.2", arguments(1), "<"), 1);
  }
}

// The language can neither read private properties nor make an object without its constructor.
octave_value_list copy_of_handle(const octave_value_list& arguments, int /*outputs*/) {
  if (arguments.length() != 1 || !arguments(0).is_classdef_object())
    error("gpulab_copy_handle: takes one object of a classdef");
  octave::cdef_object copy = octave::to_cdef(arguments(0)).copy();
  for (const auto& [key, property] : copy.get_class().get_property_map(octave::cdef_class::property_all)) {
    const octave_value stays_behind = property.get("NonCopyable");
    if (stays_behind.is_undefined() || !stays_behind.is_true()) continue;
    const octave_value initial = property.get("DefaultValue");
    copy.put(property.get_name(), initial.is_defined() ? initial : octave_value(Matrix()));
  }
  return ovl(octave::to_ov(copy));
}

}  // namespace

void install_missing_functions(octave::symbol_table& symbols) {
  wrap_function(symbols, "exist", exist_with_classes);
  wrap_host_calls(symbols, "verLessThan", older_than);
  symbols.install_built_in_function("gpulab_copy_handle",
                                    octave_value(new octave_builtin(copy_of_handle, "gpulab_copy_handle")));
}

void keep_missing_functions_last() {
  octave::load_path& path = octave_interpreter().get_load_path();
  const std::string missing = folder_on_path() + "/missing_functions";
  const std::list<std::string> folders = path.dir_list();
  if (std::ranges::count(folders, missing) > 0 && folders.back() != missing) path.append(missing);
}

}  // namespace gpulab::octave_host
