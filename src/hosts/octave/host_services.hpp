// Sends the runtime's output, warnings and polls for Ctrl-C to Octave.
#pragma once

namespace gpulab::octave_host {

void become_host();

}  // namespace gpulab::octave_host
