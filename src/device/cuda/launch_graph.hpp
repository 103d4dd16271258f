// Replays series of launches as CUDA graphs. A graph is kept for each series of kernels that recurs, and only the
// launches that differ from its last run are written again.
#pragma once

#include <memory>
#include <unordered_map>

#include "device/stream.hpp"

namespace gpulab::cuda {

class LaunchGraphs {
 public:
  LaunchGraphs();
  ~LaunchGraphs();

  // False if the series is new or the driver refuses, and then none has been launched.
  bool launch(std::span<const StreamCommand> series);

  // A graph refers to its kernels, so it must go before any of those does.
  void clear() noexcept;

 private:
  class Graph;
  struct Entry {
    int sightings = 0;
    std::unique_ptr<Graph> graph;
  };

  std::unordered_map<std::size_t, Entry> entries_;
};

// Sends what waits, and then clears the device's graphs.
void before_unloading_kernel() noexcept;

}  // namespace gpulab::cuda
