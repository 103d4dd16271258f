// Calls a pure function in the quickest way that gives the plain result: by a shortcut, the table or the
// host.
#pragma once

#include "compile/pure_functions.hpp"

namespace gpulab::compile {

// Appends to `results`. `is_replaced` says that a package may have its own function of that name.
void call_pure(const PureFunction& function, std::span<const Item> arguments, int outputs, Items& results,
               bool is_replaced = false);
Item call_pure(const PureFunction& function, std::span<const Item> arguments);

// The one result of a name, or of an anonymous function's text.
Item call_on_host(std::string_view function, std::span<const Item> arguments);

// Whether the function table can take it as it is.
bool is_plain_argument(const Item& item);

}  // namespace gpulab::compile
