// A scalar that the host is waiting for is written straight into the host's memory, which saves a transfer.
#pragma once

#include <cstddef>

#include "runtime/array.hpp"
#include "runtime/node.hpp"

namespace gpulab {

// The last of the device's signal words, where that scalar is written.
constexpr std::size_t readback_words = 4;

// Evaluates an array of one element. If a generated kernel computes it, it ends as a constant.
void evaluate_for_host(const Array& scalar);

Buffer readback_buffer();

}  // namespace gpulab
