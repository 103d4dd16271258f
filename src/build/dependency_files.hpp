// Reads the lists in which compilers name the headers that they have read.
#pragma once

#include "build/plan.hpp"

namespace gpulab::build {

// Those that the step's compiler read when it last ran, in that order.
Words listed_headers(const Step& step);

}  // namespace gpulab::build
