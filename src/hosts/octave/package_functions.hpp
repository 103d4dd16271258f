// The functions of +gpulab that Octave 7 needs built in: gpulab.eval, gpulab.load and gpulab.stats.
#pragma once

namespace octave {
class symbol_table;
}

namespace gpulab::octave_host {

void install_package_functions(octave::symbol_table& symbols);

}  // namespace gpulab::octave_host
