// Rescues the file octave-workspace, which Octave writes without `save` when it is killed.
#pragma once

namespace gpulab::octave_host {

// If that fails, it is written again with stand-ins.
void guard_workspace_dump();

}  // namespace gpulab::octave_host
