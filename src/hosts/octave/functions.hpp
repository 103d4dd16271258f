// Octave's function handles, as the function table sees them.
#pragma once

#include <octave/oct.h>

#include "builtins/value.hpp"

namespace gpulab::octave_host {

Handle to_handle(const octave_value& handle);

}  // namespace gpulab::octave_host
