// Shows the profile each statement that Octave runs, whether or not it uses gpulab.
#pragma once

namespace gpulab::octave_host {

void install_line_follower();

}  // namespace gpulab::octave_host
