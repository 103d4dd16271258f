// Works out when each stored value is last needed, and what each result rests on.
#pragma once

#include "schedule/schedule.hpp"

namespace gpulab::schedule {

// Completes each kernel's outputs and checks. Only outputs that have a base are listed beforehand.
void assign_memory(const Window& window, Schedule& schedule);

}  // namespace gpulab::schedule
