// Threads that copy large messages and take their page faults. They start on first use and then stay, since
// starting a thread maps memory, which has to wait for other threads' page faults.
#pragma once

#include <cstddef>
#include <functional>
#include <future>

namespace gpulab::ranks {

// Zero on one core.
std::size_t spare_thread_count();

// Jobs start in order. Call it only if there are such threads.
std::future<void> run_on_spare_thread(std::function<void()> job);

}  // namespace gpulab::ranks
