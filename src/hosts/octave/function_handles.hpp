// Octave's function handles, as the function table sees them.
#pragma once

#include <octave/oct.h>

#include "builtins/value.hpp"

namespace gpulab::octave_host {

Handle to_handle(const octave_value& handle);

// As functions(f).workspace, for what to_handle gave.
octave_value workspace_of(const Callable& function);

// Whether `name` may be a local, nested or private function where `caller` stands.
bool sees_scoped_function(const Callable& caller, const std::string& name);

}  // namespace gpulab::octave_host
