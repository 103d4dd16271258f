// Answers the questions about MATLAB that guard programs' GPU paths, and serves the files of
// m/missing_functions.
#pragma once

namespace octave {
class symbol_table;
}

namespace gpulab::octave_host {

void install_missing_functions(octave::symbol_table& symbols);

// So that any other function of one of its names wins. Call it after each change of the path.
void keep_missing_functions_last();

}  // namespace gpulab::octave_host
