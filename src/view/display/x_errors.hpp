// Keeps Xlib from ending the process, as it does by default at any error. Other threads' errors are passed
// on.
#pragma once

#include <functional>

namespace gpulab::viewing {

// Call it on the thread to be guarded, and again after code that may have replaced Xlib's handlers.
void guard_against_x_errors();

// Whether the server has said on this thread that it does not know this window. It says so once.
bool has_vanished(unsigned long window);

// If this thread's connection breaks, `action` runs and the thread then sleeps for good: Xlib cannot go on.
void on_lost_display(std::function<void()> action);

// NVIDIA's driver remembers the windows of a broken connection by id, and a new window with such an id stays
// black. Call this with Xlib's Display before each window is made.
void skip_ids_of_lost_windows(void* connection);

}  // namespace gpulab::viewing
