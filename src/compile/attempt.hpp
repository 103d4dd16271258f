// Tries a call without the host's interpreter.
#pragma once

#include <functional>

#include "compile/item.hpp"

namespace gpulab::compile {

// Appends a function handle, and then its arguments.
using AppendCall = std::function<void(Items&)>;

// Nothing if the host must make the call itself; all is then as it was before. That is also how an error
// comes to be raised, with the host's own message and line. `number` tells one compiled function from
// another, so that each warns once.
std::optional<Items> run_compiled(double number, int outputs, const AppendCall& append_call);

// For pagefun, which has another way and so gives no warning.
std::optional<Items> run_on_pages(int outputs, const AppendCall& append_call);

}  // namespace gpulab::compile
