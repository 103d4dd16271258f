// Brings the arguments of the iterative solvers into the forms that the function table takes.
#pragma once

#include "builtins/table.hpp"
#include "dispatch.hpp"

namespace gpulab::octave_host {

// An operator may also be a function's name or a diagonal matrix, and arguments after x0 go to the functions.
Body solver_method(const Function& function);

}  // namespace gpulab::octave_host
