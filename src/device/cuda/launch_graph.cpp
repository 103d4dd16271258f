#include "device/cuda/launch_graph.hpp"

#include <boost/container_hash/hash.hpp>

#include "device/cuda/cuda_kernel.hpp"

namespace gpulab::cuda {
namespace {

// Making a graph costs as much as launching its kernels several times.
constexpr int sightings_before_graph = 3;
constexpr std::size_t most_series = 256;

}  // namespace

class LaunchGraphs::Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() {
    if (is_stale()) return;
    if (executable_ != nullptr) driver().cuGraphExecDestroy(executable_);
    if (graph_ != nullptr) driver().cuGraphDestroy(graph_);
  }

  bool suits(std::span<const StreamCommand> series) const { return !is_stale() && series.size() == held_.size(); }

  bool launch(std::span<const StreamCommand> series) {
    if (graph_ == nullptr && driver().cuGraphCreate(&graph_, 0) != CUDA_SUCCESS) return false;
    held_.resize(series.size());
    nodes_.resize(series.size());
    for (std::size_t place = 0; place < series.size(); ++place) {
      if (series[place].launch == held_[place]) continue;
      if (write_node(place, series[place].launch) != CUDA_SUCCESS) return false;
      held_[place] = series[place].launch;
    }
    if (executable_ == nullptr && driver().cuGraphInstantiateWithFlags(&executable_, graph_, 0) != CUDA_SUCCESS)
      return false;
    return driver().cuGraphLaunch(executable_, main_stream) == CUDA_SUCCESS;
  }

 private:
  bool is_stale() const { return made_in_ != device_context().id(); }

  // A launch that is still on its way keeps the values that it was given.
  CUresult write_node(std::size_t place, const LaunchRequest& request) {
    const auto& [grid, block, shared_bytes] = request.shape;
    auto addresses = request.addresses();
    CUfunction function = static_cast<CudaKernel*>(request.kernel)->function_for(request.shape);
    const CUDA_KERNEL_NODE_PARAMS node = {function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                                          shared_bytes, addresses.data(), nullptr, nullptr, nullptr};
    if (executable_ != nullptr) return driver().cuGraphExecKernelNodeSetParams(executable_, nodes_[place], &node);
    return driver().cuGraphAddKernelNode(&nodes_[place], graph_, place > 0 ? &nodes_[place - 1] : nullptr,
                                         place > 0 ? 1 : 0, &node);
  }

  unsigned long long made_in_ = device_context().id();
  CUgraph graph_ = nullptr;
  CUgraphExec executable_ = nullptr;
  std::vector<CUgraphNode> nodes_;
  std::vector<LaunchRequest> held_;
};

LaunchGraphs::LaunchGraphs() = default;
LaunchGraphs::~LaunchGraphs() = default;

void LaunchGraphs::clear() noexcept { entries_.clear(); }

// A graph is kept only if all went well, since a half-built one cannot be taken up again.
bool LaunchGraphs::launch(std::span<const StreamCommand> series) {
  std::size_t key = 0;
  for (const StreamCommand& command : series) boost::hash_combine(key, command.launch.kernel);
  if (entries_.size() >= most_series) clear();
  Entry& entry = entries_[key];
  if (!entry.graph && ++entry.sightings < sightings_before_graph) return false;
  entry.sightings = 0;
  std::unique_ptr<Graph> graph = std::move(entry.graph);
  if (!graph || !graph->suits(series)) graph = std::make_unique<Graph>();
  if (!graph->launch(series)) return false;
  entry.graph = std::move(graph);
  return true;
}

}  // namespace gpulab::cuda
