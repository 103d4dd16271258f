// Tells when a step need not run again, from a stamp: a file that holds a hash of all that it last ran on.
#pragma once

#include <filesystem>

#include "build/plan.hpp"

namespace gpulab::build {

bool is_current(const Step& step);

// Call before a step starts: whatever then happens to it, its old output no longer counts.
void remove_stamp(const Step& step);

// Records nothing if an input changed after `started`, since the step may have read either version.
void write_stamp(const Step& step, std::filesystem::file_time_type started);

}  // namespace gpulab::build
