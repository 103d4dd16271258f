// A value in the graph: a flat run of elements that is stored, or a recipe for computing them.
#pragma once

#include <boost/intrusive/list.hpp>
#include <cstdint>
#include <memory>
#include <span>

#include "core/scalar.hpp"
#include "core/shape.hpp"
#include "device/buffer.hpp"
#include "graph/fault.hpp"
#include "graph/layout.hpp"
#include "graph/scalar_op.hpp"
#include "trace/origin.hpp"

namespace gpulab {

class Step;
struct Node;

enum class NodeKind : std::uint8_t {
  stored,
  lost,         // its memory went with a reset, or to a result that replaced it
  constant,     // `value` throughout
  sequence,     // 0, 1, 2, ... as int64
  elementwise,  // `op` of inputs that have this node's count
  view,         // the input's elements that `layout` picks
  gather,       // the second input's elements at the first's zero-based values, which are in range
  fold,         // `op` over the input along `folded`, from each element that `layout` picks
  step,         // a result of `step`, which does not fuse into its consumers
};

using UnlinkingHook =
    boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

template <class T>
using IntrusiveList = boost::intrusive::list<T, boost::intrusive::constant_time_size<false>>;

struct Edge : UnlinkingHook {
  Node* input = nullptr;
  Node* consumer = nullptr;
};

// A node lives while an Array holds it, a pending node reads it, or the scheduler has pinned it.
struct Node : UnlinkingHook {
  Node(NodeKind node_kind, ElementType element_type, std::int64_t element_count,
       std::span<Node* const> operands = {});
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  bool is_pending() const { return kind > NodeKind::lost; }
  bool has_elements() const;  // or can compute them
  bool is_wanted() const { return holders > 0 || !consumers.empty(); }
  std::size_t bytes() const { return static_cast<std::size_t>(count) * size_of(type); }
  Node& input(std::size_t index) const { return *inputs[index].input; }

  // Turns a pending node into a stored one, and lets go of its inputs.
  void store(Buffer memory, Taint checks);

  // Turns a stored node of one element into a constant, now that the host has read it.
  void settle_as(const Scalar& element);

  // Gives up the node's memory or recipe for good.
  Buffer lose();

  void hold() noexcept {
    if (++holders == 1) update_stranded();
  }
  void release() noexcept;
  void unpin() noexcept;

  NodeKind kind;
  ElementType type;
  bool running = false;  // its evaluation has begun
  std::uint32_t holders = 0;
  std::uint32_t pins = 0;
  std::int64_t count;
  std::uint64_t serial;  // the order of creation
  SmallVector<Edge, 2> inputs;
  IntrusiveList<Edge> consumers;

  Scalar value;
  const ScalarOp* op = nullptr;
  std::unique_ptr<Layout> layout;
  Axis folded;
  std::shared_ptr<Step> step;
  Buffer buffer;
  Taint taint;
  std::uint64_t ticket = 0;  // the backlog's, when its elements were written

  std::uint32_t size_bound = 1;  // at least the nodes that evaluating this one involves
  std::uint64_t recipe = 0;      // a hash of the last few operations that led here
  bool covered = false;          // one kernel has computed all its elements without storing them
  std::int64_t computed = 0;     // elements that kernels have computed without storing them

  trace::Origin origin = trace::origin_now();
  const char* stored_because = nullptr;  // why it did not fuse into its readers, for gpulab.explain

  // Scratch for one traversal at a time; see Traversal.
  std::uint64_t visited_in = 0;
  int mark = 0;

 private:
  void drop_recipe() noexcept;
  void update_stranded() noexcept;
  void destroy_if_unused() noexcept;

  bool stranded_ = false;
};

// Each in the order of joining the list.
IntrusiveList<Node>& pending_nodes();
IntrusiveList<Node>& stored_nodes();

// The memory of stored nodes that no Array holds, which only pending work keeps alive.
std::size_t stranded_bytes();

// Keeps a node from being destroyed, without counting as a holder.
class Pin {
 public:
  explicit Pin(Node& node) : node_(&node) { ++node.pins; }
  Pin(Pin&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  Pin& operator=(Pin&& other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Pin() {
    if (node_ != nullptr) node_->unpin();
  }

  Node& operator*() const { return *node_; }
  Node* operator->() const { return node_; }

 private:
  Node* node_;
};

// Remembers which nodes a walk has met. Starting another traversal ends this one.
class Traversal {
 public:
  Traversal();

  bool has_met(const Node& node) const { return node.visited_in == id_; }

  // True the first time that it is called for `node`.
  bool meet(Node& node) const { return std::exchange(node.visited_in, id_) != id_; }

 private:
  std::uint64_t id_;
};

}  // namespace gpulab
