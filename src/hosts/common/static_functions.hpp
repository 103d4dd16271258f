// What gpuArray.zeros(...) and the class's other static functions call.
#pragma once

#include "builtins/table.hpp"

namespace gpulab::hosts {

// They make their results on the device, whether or not the arguments say so. colon is the hosts' own.
const FunctionTable& static_functions();

// Throws if there is none of that name.
const Function& static_function_named(std::string_view name);

}  // namespace gpulab::hosts
