// Octave's side of gpulab.compile.
#pragma once

#include <octave/oct.h>
#include <octave/symtab.h>

namespace gpulab::octave_host {

// Installs gpulab_run_compiled(number, function, arguments...), and lets compiled functions call Octave.
void install_compiled_calls(octave::symbol_table& symbols);

}  // namespace gpulab::octave_host
