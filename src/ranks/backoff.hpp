// Pauses between looks at another process, so that waiting does not keep a core from it.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace gpulab::ranks {

// It yields at first, and then sleeps for a small share of the time that it has waited.
class Backoff {
 public:
  void pause() const {
    using namespace std::chrono_literals;
    const auto so_far = waited();
    if (so_far < 2ms) return std::this_thread::yield();
    std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(so_far / 32, 20ms));
  }

  std::chrono::nanoseconds waited() const { return std::chrono::steady_clock::now() - since_; }

 private:
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

}  // namespace gpulab::ranks
