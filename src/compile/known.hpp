// The functions whose results depend on their arguments alone, and which change nothing.
#pragma once

#include "builtins/table.hpp"
#include "compile/item.hpp"

namespace gpulab::compile {

// Gives the host's very answer for a common case, or else returns false.
using Shortcut = bool (*)(std::span<const Item> arguments, int outputs, Items& results);

struct Known {
  std::string name;
  std::string on_host;  // what Interpreter::call takes
  const Function* on_device = nullptr;
  Shortcut shortcut = nullptr;
  bool is_random = false;  // and so known only on the device
};

// Null for any other function.
const Known* known_function(std::string_view name);

// Syntax, by the parser's name for it. Also "horzcat", "vertcat", "colon" and "index".
const Known& known_operator(std::string_view name);

// Appends to `results`. `is_replaced` says that a package may have its own function of that name.
void call_known(const Known& function, std::span<const Item> arguments, int outputs, Items& results,
                bool is_replaced = false);
Item call_known(const Known& function, std::span<const Item> arguments);

// The one result of a name, or of an anonymous function's text.
Item call_on_host(std::string_view function, std::span<const Item> arguments);

Shortcut shortcut_named(std::string_view name);

// Whether the function table can take it as it is.
bool is_plain_argument(const Item& item);

}  // namespace gpulab::compile
