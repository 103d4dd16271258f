// The gateway's side of gpulab.compile.
#pragma once

#include "interpreter.hpp"

namespace gpulab::gateway {

// Lets compiled functions call the interpreter.
void serve_compiled_functions();

// Takes what m/gpulab_run_compiled.m passes. Gives a cell array of results, or a number if the host must make
// the call.
Mx run_compiled(std::span<const Mx> inputs);

}  // namespace gpulab::gateway
