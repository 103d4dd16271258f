// The functions whose results depend on their arguments alone, and which change nothing.
#pragma once

#include "builtins/table.hpp"
#include "compile/item.hpp"

namespace gpulab::compile {

// Gives the host's very answer for a common case, or else returns false.
using Shortcut = bool (*)(std::span<const Item> arguments, int outputs, Items& results);

struct PureFunction {
  std::string name;
  std::string on_host;  // what Interpreter::call takes
  const Function* on_device = nullptr;
  Shortcut shortcut = nullptr;
  bool is_random = false;       // and so pure only on the device
  bool is_method_file = false;  // which the host runs, at every call
};

// The function table's, the files of m/methods, and a list of the host's. Null for any other function.
const PureFunction* pure_function(std::string_view name);

// Syntax, by the parser's name for it. Also "horzcat", "vertcat", "colon" and "index".
const PureFunction& pure_operator(std::string_view name);

Shortcut shortcut_named(std::string_view name);

}  // namespace gpulab::compile
