// The synchronous mode and gpulab.check's child process, which both pin a fault on the work that caused it.
#pragma once

#include <string>
#include <string_view>

#include "trace/watch.hpp"

namespace gpulab {

// GPULAB_SYNCHRONOUS=1 starts with it on.
void set_synchronous(bool wanted);

// The environment variable that makes a process gpulab.check's child. It names the folder that the two share.
constexpr const char* check_variable = "GPULAB_CHECK_FOLDER";
bool is_checking();

// Leaves `text` in that folder for the parent, which reads it even if this process dies.
void tell_checker(std::string_view file, std::string_view text);

// Whether every launch and every call of foreign code is waited for.
inline bool waits_at_once() { return trace::is_synchronous || is_checking(); }

// Then, "the kernel blur, from test.m:12" while that runs; otherwise empty.
std::string running_work();

// After a fault that CUDA cannot recover from.
bool is_device_lost();

}  // namespace gpulab
