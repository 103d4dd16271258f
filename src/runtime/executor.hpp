// Runs a captured window by its plan, and stores each result in its node as soon as its task has been sent.
// So after an exception every node is as it was, or evaluated.
#pragma once

#include "runtime/capture.hpp"

namespace gpulab {

void execute(const Capture& capture);

}  // namespace gpulab
