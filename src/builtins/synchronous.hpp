// What the synchronous mode does at the end of each call.
#pragma once

#include "builtins/value.hpp"

namespace gpulab {

// Computes those that are on the device, waits, and raises any error that the device found.
void wait_for_results(std::span<const Value> results);

}  // namespace gpulab
