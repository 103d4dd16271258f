// Describes the graph's work to the profile and to gpulab.explain. Call these only while something watches.
#pragma once

#include "runtime/capture.hpp"
#include "trace/watch.hpp"

namespace gpulab {

// Of evaluating `node`, all of which counts for the line that recorded it.
trace::Purpose purpose_of(const Node& node, const char* reason = nullptr);

// Of a task that is about to run. A kernel is shared among the lines that recorded its operations, by what
// each is estimated to cost.
trace::Purpose purpose_of(const Capture& capture, std::size_t number);

}  // namespace gpulab
