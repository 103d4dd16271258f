// Replays series of commands as CUDA graphs. A graph is kept for each series that recurs, and only the
// commands that differ from its last run are written again.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "device/cuda/driver.hpp"
#include "device/stream.hpp"

namespace gpulab::cuda {

class LaunchGraphs {
 public:
  // False if the series is new or the driver refuses, and then nothing has been launched.
  // `overlaps` says that the card and the driver can start a kernel while the one before it ends.
  bool launch(std::span<const StreamCommand> series, bool overlaps);

  // A graph refers to its kernels and its libraries' tables, so it must go before any of those does.
  void clear() noexcept;

  // After a reset they no longer exist, and must not be freed.
  void abandon();

 private:
  struct Graph {
    int sightings = 0;
    int captures = 0;  // less one for each run
    CUgraph graph = nullptr;
    CUgraphExec executable = nullptr;
    std::vector<CUgraphNode> nodes = {};
    std::vector<LaunchRequest> held = {};

    void destroy() const;
  };

  bool run(Graph& graph, std::span<const StreamCommand> series, bool overlaps);
  static CUresult write_launch(Graph& graph, std::size_t step, const LaunchRequest& request, bool overlaps);
  CUresult write_work(Graph& graph, std::size_t step, const StreamCommand& command);
  CUgraph capture(const StreamCommand& command);

  std::unordered_map<std::size_t, Graph> graphs_;
  std::unordered_map<std::string, CUgraph> captured_;  // by all that the work depends on
  CUstream capturing_stream_ = nullptr;
};

// Those of device(), which must be a GPU.
LaunchGraphs& device_graphs();

// Sends what waits, and then clears the device's graphs.
void before_unloading_kernel() noexcept;

}  // namespace gpulab::cuda
