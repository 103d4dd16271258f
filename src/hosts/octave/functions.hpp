// Octave's function handles, as the function table sees them.
#pragma once

#include <octave/oct.h>

#include "builtins/value.hpp"

namespace gpulab::octave_host {

Handle to_handle(const octave_value& handle);

// As functions(f).workspace, for what to_handle gave.
octave_value workspace_of(const Callable& function);

}  // namespace gpulab::octave_host
