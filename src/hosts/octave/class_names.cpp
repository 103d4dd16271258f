#include "class_names.hpp"

#include <octave/parse.h>
#include <octave/symtab.h>

#include <algorithm>
#include <map>

#include "core/name_list.hpp"
#include "dispatch.hpp"
#include "source_line.hpp"
#include "sparse_value.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

// Functions that take the name of a class, besides those that make arrays.
constexpr std::string_view taking_class_names =
    "eps feval flintmax intmax intmin isa NA realmax realmin str2func typecast";

// One 'gpuArray' for each class, known by its characters' address, which copies share. Never destroyed,
// since Octave's own memory goes first.
std::map<std::string, charNDArray>& texts() {
  static auto* all = new std::map<std::string, charNDArray>;
  return *all;
}

const std::string* class_remembered_by(const octave_value& value) {
  if (texts().empty() || !value.is_string() || value.numel() != std::ssize("gpuArray") - 1) return nullptr;
  const charNDArray characters = value.char_array_value();
  for (const auto& [name, text] : texts()) {
    if (text.data() == characters.data()) return &name;
  }
  return nullptr;
}

octave_value class_of(const octave_value& array) {
  if (is_library_running()) return host_class(array);
  return texts().try_emplace(host_class(array), "gpuArray").first->second;
}

bool holds_device_values(const octave_value& argument) {
  if (!argument.iscell()) return false;
  const Cell cells = argument.cell_value();
  return std::any_of(cells.data(), cells.data() + cells.numel(), is_on_device);
}

// Given a function by name, cellfun finds no method, and it answers some names from the values' types.
octave_value_list cellfun(const Body& original, const octave_value_list& arguments, int outputs) {
  constexpr std::string_view answered_rightly =
      "isempty islogical isnumeric length ndims numel prodofsize size";
  if (arguments.length() < 2 || !arguments(0).is_string()) return original(arguments, outputs);
  const std::string name = arguments(0).string_value();
  const ::Array<octave_value> all = arguments.array_value();
  if (list_has(answered_rightly, name) || !octave::valid_identifier(name) ||
      std::none_of(all.data(), all.data() + all.numel(), holds_device_values)) {
    return original(arguments, outputs);
  }
  octave_value_list changed = arguments;
  if (name != "isclass") {
    changed(0) = octave::feval("str2func", ovl(name), 1)(0);
  } else if (is_library_running()) {
    Cell cells = arguments(1).cell_value();
    for (octave_idx_type index = 0; index < cells.numel(); ++index) {
      if (is_on_device(cells(index))) cells(index) = octave::feval(host_class(cells(index)), ovl(0), 1)(0);
    }
    changed(1) = cells;
  }
  return original(changed, outputs);
}

}  // namespace

std::string host_class(const octave_value& value) {
  if (!is_on_device(value)) return value.class_name();
  return std::string(class_name(static_cast<const GpuArrayValue&>(value.get_rep()).array().type()));
}

bool remembers_class(const octave_value& value) { return class_remembered_by(value) != nullptr; }

octave_value_list with_remembered_classes(const octave_value_list& arguments) {
  octave_value_list changed = arguments;
  for (octave_idx_type index = 0; index < arguments.length(); ++index) {
    if (const std::string* name = class_remembered_by(arguments(index))) changed(index) = *name;
  }
  return changed;
}

void install_class_names(octave::symbol_table& symbols) {
  install_method(symbols, "class", [](const auto& arguments, int) {
    if (arguments.length() != 1) error("class: a gpuArray cannot be the parent of a class");
    return ovl(class_of(arguments(0)));
  });
  install_method(symbols, "isobject", [](const auto&, int) { return ovl(!is_library_running()); });
  install_method(symbols, "typeinfo", [](const auto& arguments, int) {
    return ovl((is_library_running() ? gather(arguments(0)) : arguments(0)).type_name());
  });
  wrap_function(symbols, "cellfun", cellfun);
  for (const std::string& name : names_of_list(taking_class_names)) {
    // Only the function of feval is a class; what follows is data.
    const bool first_alone = name == "feval";
    wrap_function(symbols, name, [first_alone](const Body& original, const auto& arguments, int outputs) {
      const octave_idx_type at = first_alone ? 0 : arguments.length() - 1;
      const std::string* remembered = arguments.empty() ? nullptr : class_remembered_by(arguments(at));
      if (remembered == nullptr) return original(arguments, outputs);
      octave_value_list changed = arguments;
      changed(at) = *remembered;
      return original(changed, outputs);
    });
  }
}

}  // namespace gpulab::octave_host
