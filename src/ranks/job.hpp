// This process's place in its job, from the first spmd function until it exits.
#pragma once

#include "ranks/messenger.hpp"

namespace gpulab::ranks {

// Null with no launcher, where there is one rank and MPI is never loaded. The first call waits for all ranks.
Messenger* job();

// Makes the job hear of this process's exit before any library that has started since takes itself apart.
void watch_exit();

}  // namespace gpulab::ranks
