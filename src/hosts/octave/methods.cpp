#include "methods.hpp"

#include <octave/oct.h>
#include <octave/parse.h>
#include <octave/symtab.h>

#include "../host_functions.hpp"
#include "builtins/arguments.hpp"
#include "calls.hpp"
#include "class_names.hpp"
#include "core/name_list.hpp"
#include "dispatch.hpp"
#include "gpu_array_value.hpp"
#include "host_forms.hpp"
#include "method_files.hpp"
#include "save_command.hpp"
#include "seeding.hpp"
#include "sparse_value.hpp"
#include "values.hpp"
#include "workspace_dump.hpp"

namespace gpulab::octave_host {
namespace {

using namespace hosts;

// The compiled parts of Octave's own function files.
constexpr std::string_view internal_fallbacks =
    "__accumarray_max__ __accumarray_min__ __accumarray_sum__ __accumdim_sum__ __contourc__ "
    "__dsearchn__ __eigs__ __ichol0__ __icholt__ __ilu0__ __iluc__ __ilutp__ "
    "__isprimelarge__ __lin_interpn__ __pchip_deriv__ __qp__ __sort_rows_idx__";

// Built-in after version 7.
constexpr std::string_view newer_fallbacks = OCTAVE_MAJOR_VERSION > 7 ? "perms" : "";

// zeros(n, class(g)) is zeros(n, 'single', 'gpuArray'), and cast(x, class(g)) is cast(gpuArray(x), 'single').
octave_value_list make_on_device(const Function& function, const octave_value_list& given, int outputs) {
  octave_value_list arguments = with_remembered_classes(given);
  if (!remembers_class(given(given.length() - 1))) return call(function, arguments, outputs);
  if (function.name == "cast") return ovl(upload_if_possible(octave::feval("cast", arguments, 1)(0)));
  const bool names_class = given.length() > 1 && given(given.length() - 2).is_string();
  if (names_class) arguments.resize(given.length() - 1);
  return call(function, arguments.append(octave_value("gpuArray")), outputs);
}

// A function that is given by name may be the user's own.
Body applying_method(const Function& function) {
  return [&function](octave_value_list arguments, int outputs) {
    if (arguments(0).is_string() && octave::valid_identifier(arguments(0).string_value()))
      arguments(0) = octave::feval("str2func", ovl(arguments(0)), 1)(0);
    return call(function, arguments, outputs);
  };
}

// zeros(g) with the size on the device, and cast(g, 'like', h), ask for a host array.
Body table_method(const Function& function) {
  if (function.name == "arrayfun" || function.name == "bsxfun") return applying_method(function);
  const bool is_constructor = function.reach == Reach::constructor;
  const bool converts = function.name == "cast" || function.name == "typecast";
  return [&function, is_constructor, converts](const octave_value_list& arguments, int outputs) {
    if (is_constructor || (function.name == "cast" && arguments.length() == 3)) {
      const octave_value& last = arguments(arguments.length() - 1);
      const bool like = arguments.length() > 1 && arguments(arguments.length() - 2).is_string();
      const bool on_device =
          last.is_string() ? last.string_value() == "gpuArray" : like && is_on_device(last);
      if (!on_device) return octave::feval(std::string(function.name), gather(arguments), outputs);
      return make_on_device(function, arguments, outputs);
    }
    if (arguments(0).is_string() && !function.may_start_with_text())
      return fall_back(function.name, "text", arguments, outputs);
    return call(function, converts ? with_remembered_classes(arguments) : arguments, outputs);
  };
}

// zeros(3, 'gpuArray') has no argument to dispatch on.
Wrapper constructor(const Function& function) {
  return [&function, on_host = with_host_forms(std::string(function.name))](
             const Body& original, const octave_value_list& arguments, int outputs) {
    if (arguments.empty()) return original(arguments, outputs);
    const octave_value& last = arguments(arguments.length() - 1);
    const bool on_device =
        last.is_string() && last.ndims() == 2 && last.rows() == 1 && last.string_value() == "gpuArray";
    return on_device ? make_on_device(function, arguments, outputs) : on_host(original, arguments, outputs);
  };
}

// Inside brackets, Octave replaces a method's error with "method failed"; a warning keeps the cause.
Body concatenation_method(const Function& function) {
  return [&function](const octave_value_list& parts, int outputs) {
    const std::string name(function.name);
    if (parts.any_cell()) return octave::feval("gpulab_join_cells", ovl(name, parts.cell_value()), 1);
    try {
      return call(function, parts, outputs);
    } catch (const octave::execution_exception& problem) {
      if (name != "cat") warning_with_id("gpulab:concatenation:cause", "%s", problem.message().c_str());
      throw;
    }
  };
}

}  // namespace

void install_methods(octave::symbol_table& symbols) {
  // First, so that a file takes the place of a fallback, or stands before the table's function.
  for (const std::string& name : method_file_names()) install_method(symbols, name, method_from_file(name));
  for (const auto& [name, function] : function_table()) {
    if (function.reach == Reach::internal) continue;
    const bool joins = name == "horzcat" || name == "vertcat" || name == "cat";
    install_method(symbols, std::string(name),
                   joins ? concatenation_method(function) : table_method(function));
    if (function.reach == Reach::constructor)
      wrap_function(symbols, std::string(name), constructor(function));
  }
  for (const char* name : {"rand", "randn"}) wrap_function(symbols, name, seeding_the_device(name));
  wrap_function(symbols, "cast", constructor(function_named("cast")));
  allow_host_rows(symbols);
  // cell2mat reaches the built-in cat without dispatch, and that would call the method with no dimension.
  wrap_function(symbols, "cat",
                [joined = concatenation_method(function_named("cat"))](
                    const Body& original, const octave_value_list& parts, int outputs) {
                  for (octave_idx_type index = 0; index < parts.length(); ++index) {
                    if (is_on_device(parts(index))) return joined(parts, outputs);
                  }
                  return original(parts, outputs);
                });

  for (const std::string_view names :
       {built_in_fallbacks, internal_fallbacks, iterating_fallbacks, newer_fallbacks}) {
    for (const std::string& name : names_of_list(names)) install_fallback(symbols, name);
  }
  for (const std::string& name : names_of_list(host_consumers)) {
    install_method(symbols, name, [name](const auto& arguments, int outputs) {
      return octave::feval(name, gather(arguments), outputs);
    });
  }

  // It writes what it finds inside cells and structs, where no method can see it.
  wrap_function(symbols, "jsonencode", [](const Body& original, const auto& arguments, int outputs) {
    return original(gather_within(arguments), outputs);
  });

  install_host_forms(symbols);
  install_class_names(symbols);
  install_method(symbols, "gather", [](const auto& arguments, int) { return gather(arguments); });
  install_method(symbols, "colon", [](const auto& bounds, int) { return ovl(colon_on_device(bounds)); });
  wrap_function(symbols, "save", save_with_gpu_arrays);
  guard_workspace_dump();
  // The classdef's own method would add 15 us to every timing.
  install_method(
      symbols, "wait",
      [&wait = function_named("wait")](const auto& arguments, int outputs) {
        return call(wait, arguments.slice(1, arguments.length() - 1), outputs);
      },
      "parallel.gpu.CUDADevice");
}

}  // namespace gpulab::octave_host
