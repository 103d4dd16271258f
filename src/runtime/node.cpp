#include "runtime/node.hpp"

#include "runtime/routine.hpp"
#include "runtime/runtime.hpp"
#include "runtime/tape.hpp"
#include "runtime/transcript.hpp"

namespace gpulab {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t most_spare_nodes = 0;
#else
constexpr std::size_t most_spare_nodes = 4096;
#endif

// Element-wise readers of another size use a constant unexpanded, so theirs must stay a constant.
void detach_expanding_readers(Node& constant) {
  Node* copy = nullptr;
  for (auto next = constant.readers.begin(); next != constant.readers.end();) {
    Edge& edge = *next++;
    const Node& reader = *edge.reader;
    if (reader.variant != Variant::spreads_constants || reader.count == constant.count) continue;
    if (copy == nullptr) copy = new Node(NodeKind::constant, constant.type, constant.count);
    copy->value = constant.value;
    edge.connect(*copy);
  }
}

}  // namespace

void fail_as_lost() {
  fail("array:reset", "the data of this gpuArray no longer exists, because the device was reset");
}

Traversal::Traversal() : id_(++runtime().traversals) {}

void Edge::connect(Node& source) {
  if (input != nullptr) --input->reader_count;
  unlink();
  input = &source;
  ++source.reader_count;
  source.readers.push_back(*this);
}

void* Node::operator new(std::size_t bytes) {
  std::vector<void*>& spare = runtime().spare_nodes;
  if (spare.empty()) return ::operator new(bytes);
  void* const memory = spare.back();
  spare.pop_back();
  return memory;
}

void Node::operator delete(void* memory) noexcept {
  std::vector<void*>& spare = runtime().spare_nodes;
  spare.size() + 1 <= most_spare_nodes ? spare.push_back(memory) : ::operator delete(memory);
}

Node::Node(NodeKind node_kind, ElementType element_type, std::int64_t element_count,
           std::span<Node* const> operands)
    : kind(node_kind), type(element_type), count(element_count) {
  Runtime& state = runtime();
  if (state.tape_maker != nullptr) [[unlikely]]
    state.tape_maker->forget(*this);
  if (state.transcriber != nullptr) [[unlikely]]
    state.transcriber->note_made(*this, operands);
  if (kind != NodeKind::constant) origin = trace::origin_now();
  if (kind <= NodeKind::constant) {
    (kind == NodeKind::stored ? state.stored : state.older).push_back(*this);
    return;
  }
  serial = ++state.operations;
  state.recent.push_back(*this);
  inputs.reserve(operands.size());
  for (Node* operand : operands) {
    Edge& edge = inputs.emplace_back();
    edge.reader = this;
    edge.connect(*operand);
  }
}

void Node::store(Buffer memory, Taint checks) {
  if (kind == NodeKind::constant) detach_expanding_readers(*this);
  kind = NodeKind::stored;
  buffer = std::move(memory);
  taint = std::move(checks);
  unlink();
  runtime().stored.push_back(*this);
  update_retained();
  drop_recipe();
}

Buffer Node::unstore(NodeKind pending_kind) {
  Buffer memory = lose();
  kind = pending_kind;
  variant = Variant::plain;
  op = nullptr;
  reducer = nullptr;
  layout = Layout();
  is_covered = false;
  runtime().older.push_back(*this);
  return memory;
}

Buffer Node::lose() {
  kind = NodeKind::lost;
  unlink();
  update_retained();
  drop_recipe();
  return std::move(buffer);
}

void Node::after_release() noexcept {
  if (kind == NodeKind::stored) update_retained();
  destroy_if_unused();
}

void Node::unpin() noexcept {
  --pins;
  destroy_if_unused();
}

void Node::drop_recipe() noexcept {
  if (routine) std::exchange(routine, nullptr)->forget(*this);
  for (Edge& edge : inputs) {
    edge.unlink();
    --edge.input->reader_count;
    edge.input->destroy_if_unused();
  }
  inputs.clear();
}

void Node::update_retained() noexcept {
  const bool is_retained = kind == NodeKind::stored && holders == 0;
  if (std::exchange(is_retained_, is_retained) == is_retained) return;
  std::size_t& total = runtime().retained_bytes;
  total = is_retained ? total + bytes() : total - bytes();
}

// By a list, since a chain may be deeper than the stack.
void Node::destroy_if_unused() noexcept {
  if (is_wanted() || pins > 0) return;
  Runtime& state = runtime();
  unlink();
  state.dying.push_back(*this);
  if (std::exchange(state.is_destroying, true)) return;
  while (!state.dying.empty()) {
    Node& next = state.dying.back();
    next.lose();
    delete &next;
  }
  state.is_destroying = false;
}

}  // namespace gpulab
