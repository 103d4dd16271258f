// Learns from a compiler's or the linker's messages how a plan must change to succeed.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "build/plan.hpp"

namespace gpulab::build {

// `known`, and whatever this output adds.
Lessons learn(Lessons known, const Step& step, std::string_view output);

// Those of NVIDIA's headers that a step for the CPU device missed, or read from a toolkit. Each needs a
// stand-in.
std::set<std::string> toolkit_headers_met(const Step& step, std::string_view output);

}  // namespace gpulab::build
