// Remembers that a user's kernel stopped early, since many programs never ask for errors.
#pragma once

#include "device/cpu/emulation/grid.hpp"

namespace gpulab::emulation {

void note_kernel_fault(const char* kernel, Fault fault);

// Throws the first fault since the last call, if there was one, and clears CUDA's errors with it.
void raise_kernel_fault();

// Sets what cudaGetLastError will give on this thread, and returns what it would have given.
int exchange_last_error(int error);

}  // namespace gpulab::emulation
