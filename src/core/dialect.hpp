// Which host is running, for the calls to which Octave, its releases and MATLAB give different answers.
#pragma once

namespace gpulab {

// Octave's major version, or 0 under MATLAB.
int octave_release();

inline bool in_octave() { return octave_release() > 0; }

inline bool in_octave_before(int release) { return in_octave() && octave_release() < release; }

void set_octave_release(int release);

}  // namespace gpulab
