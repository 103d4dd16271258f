#include "graph/scheduler.hpp"

#include <algorithm>
#include <exception>

#include "core/host.hpp"
#include "graph/fusion/fused_kernel.hpp"
#include "graph/launch.hpp"
#include "graph/limits.hpp"
#include "graph/procedure.hpp"
#include "graph/purposes.hpp"
#include "graph/step.hpp"

namespace gpulab {
namespace {

class RunningMark {
 public:
  explicit RunningMark(Node& node) : node_(node) { node_->running = true; }
  ~RunningMark() { node_->running = false; }

 private:
  Pin node_;
};

// Element-wise readers of another size use a constant unexpanded, so theirs must stay a constant.
void detach_expanding_readers(Node& constant) {
  Node* twin = nullptr;
  for (auto next = constant.consumers.begin(); next != constant.consumers.end();) {
    Edge& edge = *next++;
    if (edge.consumer->kind != NodeKind::elementwise || edge.consumer->count == constant.count) continue;
    if (&edge >= edge.consumer->inputs.data() + streamed_inputs(*edge.consumer)) continue;
    if (twin == nullptr) twin = new Node(NodeKind::constant, constant.type, constant.count);
    twin->value = constant.value;
    edge.unlink();
    edge.input = twin;
    twin->consumers.push_back(edge);
  }
}

// Under this size a second kernel is not worth its compile.
bool suits_own_fill(const Node& node) {
  constexpr std::int64_t fewest = 1 << 20;
  return node.kind == NodeKind::elementwise && node.op->fill != nullptr && node.count >= fewest &&
         node.input(0).kind == NodeKind::sequence && node.input(1).kind == NodeKind::constant &&
         node.input(2).kind == NodeKind::constant;
}

void run_own_fill(Node& node) {
  Buffer memory(node.bytes());
  node.op->fill(memory.data(), node.count, node.input(1).value, node.input(2).value);
  node.store(std::move(memory), {});
}

void run_fused(Node& node, Extras extras) {
  if (node.kind == NodeKind::constant) detach_expanding_readers(node);
  FusedKernel kernel(node, Loop::over(Layout::dense(node.count)), extras, nullptr);
  if (node.is_pending()) kernel.run();
}

}  // namespace

void require_elements(const Node& node) {
  if (!node.has_elements()) {
    fail("array:reset",
         "the data of this gpuArray no longer exists, because the device was reset or its kernel could not "
         "be launched");
  }
}

void evaluate_node(Node& node, Extras extras) {
  require_elements(node);
  if (!node.is_pending()) return;
  const RunningMark mark(node);
  const trace::PurposeScope purpose([&] { return purpose_of(node); });
  if (node.kind == NodeKind::step) {
    const std::shared_ptr<Step> step = node.step;
    step->run(node, extras);
  } else if (suits_own_fill(node)) {
    run_own_fill(node);
  } else {
    run_fused(node, extras);
  }
}

void evaluate_in_order(std::vector<Pin> nodes, Extras extras) {
  std::ranges::sort(nodes, std::greater{}, [](const Pin& node) { return node->serial; });
  // Each pin goes as soon as it has served, so that its node's memory can be reused by the next.
  for (; !nodes.empty(); nodes.pop_back()) {
    if (nodes.back()->is_pending() && nodes.back()->is_wanted()) evaluate_node(*nodes.back(), extras);
  }
}

void evaluate_under_pressure(Node& node, Extras extras) {
  const Pin pin(node);
  try {
    evaluate_node(node, extras);
  } catch (const OutOfMemory&) {
    release_all_stranded_memory();
    evaluate_node(node, Extras::none);
  }
}

Buffer allocate_under_pressure(std::size_t bytes) {
  try {
    return Buffer(bytes);
  } catch (const OutOfMemory&) {
    release_all_stranded_memory();
    return Buffer(bytes);
  }
}

void evaluate(const Array& array) {
  run_pending_launch();
  evaluate_under_pressure(array.node());
}

void evaluate_all_and_wait() {
  run_pending_launch();
  std::vector<Pin> held;
  for (Node& node : pending_nodes()) {
    if (node.holders > 0) held.emplace_back(node);
  }
  // Newest first, so that intermediates fuse into their results. One array that does not fit in
  // memory must not keep the others from being computed.
  std::exception_ptr shortage;
  std::ranges::reverse(held);
  for (const Pin& node : held) {
    const bool costs_nothing = node->kind == NodeKind::constant && node->count == 1;
    if (!node->is_pending() || node->covered || costs_nothing) continue;
    host().poll_interrupt();
    try {
      evaluate_under_pressure(*node, Extras::needed);
    } catch (const OutOfMemory&) {
      shortage = std::current_exception();
    }
  }
  settle_faults();
  if (shortage) std::rethrow_exception(shortage);
}

void reset_arrays() {
  run_pending_launch();
  settle_faults();
  for (IntrusiveList<Node>* nodes : {&pending_nodes(), &stored_nodes()}) {
    while (!nodes->empty()) Pin(nodes->back())->lose();
  }
  device().drop_caches();
}

}  // namespace gpulab
