// The source of a function that has no file of its own, printed from Octave's parse tree.
#pragma once

#include <octave/oct.h>

#include "builtins/value.hpp"

namespace gpulab::octave_host {

Definition anonymous_definition(const octave_value& handle);

// Of a function that a script or the prompt defined.
Definition typed_definition(const octave_value& function);

}  // namespace gpulab::octave_host
