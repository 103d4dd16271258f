// Takes pending work from the graph to the device: captures a window, finds its plan, and runs it or leaves
// it waiting for its compiles.
#pragma once

#include "runtime/capture.hpp"

namespace gpulab {

// One attempt. Unless it is for a read, it may return while the work still waits for a compiler.
void submit(std::span<const Request> requests, const SubmitOptions& options);

// If memory runs out, evaluates what frees some and tries once more.
void submit_under_pressure(std::span<const Request> requests, SubmitOptions options = {});

// Afterwards no pending work reads `node`.
void evaluate_readers(Node& node);

// Runs every window that waits for a compiler. After an error the rest are pending work as before.
void run_waiting_windows();
void cancel_waiting_windows();

}  // namespace gpulab
