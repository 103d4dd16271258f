// Ranks every class that the user has loaded above gpuArray, so that its methods win a mixed call.
#pragma once

namespace gpulab::octave_host {

// Call it before Octave chooses a class for a call.
void rank_below_users_classes();

}  // namespace gpulab::octave_host
