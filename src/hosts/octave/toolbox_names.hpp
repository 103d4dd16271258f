// Keeps gpuDevice and its kin gpulab's own, where the path has a project's stand-in for one of them first.
#pragma once

namespace gpulab::octave_host {

// Call it after each change of the path.
void keep_toolbox_names();

}  // namespace gpulab::octave_host
