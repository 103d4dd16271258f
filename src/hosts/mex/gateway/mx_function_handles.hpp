// The host's function handles, as the function table sees them.
#pragma once

#include "builtins/value.hpp"
#include "interpreter.hpp"

namespace gpulab::gateway {

// It serves for as long as `handle` lives, which is to the end of the gateway's call.
Handle to_handle(Mx handle);

// The structs of functions(f).workspace, for what to_handle gave.
std::vector<Mx> workspace_of(const Callable& function);

}  // namespace gpulab::gateway
