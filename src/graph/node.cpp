#include "graph/node.hpp"

#include "device/backlog.hpp"
#include "graph/step.hpp"

namespace gpulab {
namespace {

std::uint64_t nodes_made = 0;
std::uint64_t traversals_made = 0;
std::size_t stranded_total = 0;

}  // namespace

// Never destroyed: the interpreter may free arrays after this library's destructors have run.
IntrusiveList<Node>& pending_nodes() {
  static auto* nodes = new IntrusiveList<Node>;
  return *nodes;
}

IntrusiveList<Node>& stored_nodes() {
  static auto* nodes = new IntrusiveList<Node>;
  return *nodes;
}

std::size_t stranded_bytes() { return stranded_total; }

Traversal::Traversal() : id_(++traversals_made) {}

Node::Node(NodeKind node_kind, ElementType element_type, std::int64_t element_count,
           std::span<Node* const> operands)
    : kind(node_kind),
      type(element_type),
      count(element_count),
      serial(++nodes_made),
      inputs(operands.size()) {
  for (std::size_t index = 0; index < operands.size(); ++index) {
    inputs[index].input = operands[index];
    inputs[index].consumer = this;
    operands[index]->consumers.push_back(inputs[index]);
  }
  (is_pending() ? pending_nodes() : stored_nodes()).push_back(*this);
}

Node::~Node() { lose(); }

bool Node::has_elements() const { return kind != NodeKind::lost && !backlog.was_abandoned(ticket); }

void Node::store(Buffer memory, Taint checks) {
  kind = NodeKind::stored;
  buffer = std::move(memory);
  taint = std::move(checks);
  ticket = backlog.ticket();
  size_bound = 1;
  unlink();
  stored_nodes().push_back(*this);
  update_stranded();
  drop_recipe();
}

void Node::settle_as(const Scalar& element) {
  lose();
  kind = NodeKind::constant;
  value = element;
  op = nullptr;
  taint = Taint();
  pending_nodes().push_back(*this);
}

Buffer Node::lose() {
  kind = NodeKind::lost;
  size_bound = 1;
  unlink();
  update_stranded();
  drop_recipe();
  return std::move(buffer);
}

void Node::release() noexcept {
  if (--holders > 0) return;
  update_stranded();
  destroy_if_unused();
}

void Node::unpin() noexcept {
  --pins;
  destroy_if_unused();
}

void Node::drop_recipe() noexcept {
  if (step) step->forget(*this);
  step.reset();
  layout.reset();
  for (Edge& edge : inputs) {
    edge.unlink();
    edge.input->destroy_if_unused();
  }
  inputs.clear();
}

void Node::update_stranded() noexcept {
  const bool stranded = kind == NodeKind::stored && holders == 0;
  if (std::exchange(stranded_, stranded) == stranded) return;
  stranded_total = stranded ? stranded_total + bytes() : stranded_total - bytes();
}

void Node::destroy_if_unused() noexcept {
  if (!is_wanted() && pins == 0) delete this;
}

}  // namespace gpulab
