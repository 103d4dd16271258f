// Carries a plan out.
#pragma once

#include <functional>
#include <string>

#include "build/plan.hpp"
#include "toolchain/process.hpp"

namespace gpulab::build {

bool is_up_to_date(const Plan& plan);

// Runs the steps that are out of date, those of a stage side by side, and gives `finished` each result.
// That must throw if the step failed; a step for which it throws will run again next time.
void run_steps(const Plan& plan, bool verbose,
               const std::function<void(const Step&, const ProcessResult&)>& finished);

// Replaces the user's file if it differs from the result, and says whether it did.
bool deliver(const Delivery& delivery);

}  // namespace gpulab::build
