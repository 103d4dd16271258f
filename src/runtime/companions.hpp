// Finds work that a read does not need, but that is far cheaper now than later.
#pragma once

#include "runtime/capture.hpp"

namespace gpulab {

// `members` has met `pending` and their inputs, and each of those knows how many of its readers are among
// them.
std::vector<Request> companions_of(std::span<Node* const> pending, const Traversal& members, bool is_frugal);

}  // namespace gpulab
