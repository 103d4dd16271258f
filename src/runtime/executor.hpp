// Runs a captured window by its plan, and stores each result in its node as soon as its task has been sent.
// So after an exception every node is as it was, or evaluated.
#pragma once

#include "runtime/capture.hpp"

namespace gpulab {

// Fewer tasks are sent more quickly than the other thread could wake.
constexpr std::size_t least_tasks_worth_deferring = 8;

void execute(const Capture& capture);

// One task that is no routine. Of the nodes it needs only those that the task reads, stores or checks.
void run_task(const Capture& capture, const Window& window, std::size_t number);

}  // namespace gpulab
