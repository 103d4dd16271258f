// Finds work that a read does not need, but that is far cheaper now than later.
#pragma once

#include "runtime/capture.hpp"

namespace gpulab {

// `members` has visited `pending` and their inputs, and each of those knows how many of its readers are among
// them.
std::vector<Request> extra_requests_for(std::span<Node* const> pending, const Traversal& members,
                                        bool is_memory_short);

}  // namespace gpulab
