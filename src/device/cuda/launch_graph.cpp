#include "device/cuda/launch_graph.hpp"

#include <boost/container_hash/hash.hpp>

#include "core/plain_data.hpp"
#include "device/cuda/cuda_kernel.hpp"

namespace gpulab::cuda {
namespace {

// Making a graph costs as much as launching its kernels several times.
constexpr int sightings_before_graph = 2;
constexpr int sightings_after_refusal = 1000;

// Capturing a call costs more than making it, so a series whose calls are ever new is not replayed.
constexpr int most_unrepaid_captures = 256;

constexpr std::size_t most_graphs = 256;
constexpr std::size_t most_captured = 4096;

}  // namespace

void LaunchGraphs::Graph::destroy() const {
  if (executable != nullptr) driver().cuGraphExecDestroy(executable);
  if (graph != nullptr) driver().cuGraphDestroy(graph);
}

void LaunchGraphs::clear() noexcept {
  for (const auto& [key, graph] : graphs_) graph.destroy();
  for (const auto& [key, graph] : captured_) driver().cuGraphDestroy(graph);
  if (capturing_stream_ != nullptr) driver().cuStreamDestroy(capturing_stream_);
  abandon();
}

void LaunchGraphs::abandon() {
  graphs_.clear();
  captured_.clear();
  capturing_stream_ = nullptr;
}

bool LaunchGraphs::launch(std::span<const StreamCommand> series, bool overlaps) {
  std::size_t key = 0;
  for (const StreamCommand& command : series)
    boost::hash_combine(key, std::pair(command.launch.kernel, command.form));
  if (graphs_.size() >= most_graphs || captured_.size() >= most_captured) clear();
  Graph& graph = graphs_[key];
  if (graph.graph == nullptr && ++graph.sightings < sightings_before_graph) return false;
  if (graph.captures < most_unrepaid_captures && run(graph, series, overlaps)) return true;
  // A half-written graph cannot be taken up again.
  std::exchange(graph, {-sightings_after_refusal}).destroy();
  return false;
}

bool LaunchGraphs::run(Graph& graph, std::span<const StreamCommand> series, bool overlaps) {
  if (graph.graph == nullptr) {
    if (driver().cuGraphCreate(&graph.graph, 0) != CUDA_SUCCESS) return false;
    graph.held.resize(series.size());
    graph.nodes.resize(series.size());
  }
  if (graph.held.size() != series.size()) return false;
  graph.captures = std::max(graph.captures - 1, 0);
  for (std::size_t step = 0; step < series.size(); ++step) {
    const StreamCommand& command = series[step];
    if (command.launch == graph.held[step]) continue;
    const bool follows_kernel = step > 0 && !series[step - 1].work;
    const CUresult result = command.work
                                ? write_work(graph, step, command)
                                : write_launch(graph, step, command.launch, overlaps && follows_kernel);
    if (result != CUDA_SUCCESS) return false;
    graph.held[step] = command.launch;
  }
  if (graph.executable == nullptr &&
      driver().cuGraphInstantiateWithFlags(&graph.executable, graph.graph, 0) != CUDA_SUCCESS)
    return false;
  return driver().cuGraphLaunch(graph.executable, main_stream) == CUDA_SUCCESS;
}

// A launch that is still on its way keeps the values that it was given.
CUresult LaunchGraphs::write_launch(Graph& graph, std::size_t step, const LaunchRequest& request,
                                    bool overlaps) {
  const auto& [grid, block, shared_bytes] = request.shape;
  auto addresses = request.addresses();
  auto& kernel = static_cast<CudaKernel&>(*request.kernel);
  CUfunction function = kernel.function_for(request.shape);
  const CUDA_KERNEL_NODE_PARAMS node = {function, grid[0],      grid[1],          grid[2], block[0], block[1],
                                        block[2], shared_bytes, addresses.data(), nullptr, nullptr,  nullptr};
  CUgraphNode* const own = &graph.nodes[step];
  if (graph.executable != nullptr)
    return driver().cuGraphExecKernelNodeSetParams(graph.executable, *own, &node);
  if (!overlaps || !kernel.waits_by_itself) {
    return driver().cuGraphAddKernelNode(own, graph.graph, step > 0 ? own - 1 : nullptr, step > 0 ? 1 : 0,
                                         &node);
  }
  static const auto add_edges =
      driver().library.find<decltype(&api::cuGraphAddDependencies_v2)>("cuGraphAddDependencies_v2");
  constexpr CUgraphEdgeData early{
      CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC, 0, CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC, {}};
  const CUresult added = driver().cuGraphAddKernelNode(own, graph.graph, nullptr, 0, &node);
  return added == CUDA_SUCCESS ? add_edges(graph.graph, own - 1, own, &early, 1) : added;
}

CUresult LaunchGraphs::write_work(Graph& graph, std::size_t step, const StreamCommand& command) {
  std::string key(bytes_of(command.launch.bytes));
  auto known = captured_.find(key);
  if (known == captured_.end()) {
    CUgraph child = capture(command);
    if (child == nullptr) return CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
    known = captured_.emplace(std::move(key), child).first;
    ++graph.captures;
  }
  CUgraphNode* const own = &graph.nodes[step];
  if (graph.executable != nullptr)
    return driver().cuGraphExecChildGraphNodeSetParams(graph.executable, *own, known->second);
  return driver().cuGraphAddChildGraphNode(own, graph.graph, step > 0 ? own - 1 : nullptr, step > 0 ? 1 : 0,
                                           known->second);
}

// CUDA cannot capture the main stream. Null if the work cannot be captured.
CUgraph LaunchGraphs::capture(const StreamCommand& command) {
  if (capturing_stream_ == nullptr &&
      driver().cuStreamCreate(&capturing_stream_, CU_STREAM_NON_BLOCKING) != CUDA_SUCCESS)
    return nullptr;
  if (driver().cuStreamBeginCapture(capturing_stream_, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL) != CUDA_SUCCESS)
    return nullptr;
  work_stream = capturing_stream_;
  bool has_failed = false;
  try {
    command.work();
  } catch (...) {
    has_failed = true;  // It is then done in the ordinary way, which raises the error.
  }
  work_stream = main_stream;
  CUgraph child = nullptr;
  if (driver().cuStreamEndCapture(capturing_stream_, &child) != CUDA_SUCCESS) return nullptr;
  if (has_failed) driver().cuGraphDestroy(std::exchange(child, nullptr));
  return child;
}

}  // namespace gpulab::cuda
