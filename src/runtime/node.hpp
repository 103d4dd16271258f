// A value in the graph: a flat run of elements that is stored, or a recipe for computing them.
#pragma once

#include <boost/intrusive/list.hpp>
#include <cstdint>
#include <memory>
#include <span>

#include "core/scalar.hpp"
#include "core/shape.hpp"
#include "device/buffer.hpp"
#include "ir/layout.hpp"
#include "ir/node_kind.hpp"
#include "ir/scalar_op.hpp"
#include "runtime/fault.hpp"
#include "trace/origin.hpp"

namespace gpulab {

class Routine;
struct Node;

using UnlinkingHook =
    boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

template <class T>
using IntrusiveList = boost::intrusive::list<T, boost::intrusive::constant_time_size<false>>;

struct Edge : UnlinkingHook {
  void connect(Node& source);

  Node* input = nullptr;
  Node* reader = nullptr;
};

// A node lives while an Array holds it, a pending node reads it, or it is pinned.
struct Node : UnlinkingHook {
  Node(NodeKind node_kind, ElementType element_type, std::int64_t element_count,
       std::span<Node* const> operands = {});
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node() = default;

  static void* operator new(std::size_t bytes);
  static void operator delete(void* memory) noexcept;

  bool is_pending() const { return kind > NodeKind::lost; }
  bool is_wanted() const { return holders > 0 || reader_count > 0; }
  std::size_t bytes() const { return static_cast<std::size_t>(count) * size_of(type); }
  Node& input(std::size_t index) const { return *inputs[index].input; }

  // Turns a pending node into a stored one, and lets go of its inputs.
  void store(Buffer memory, Taint checks);

  // Turns a stored node back into a pending one with no inputs, and gives up its memory.
  Buffer unstore(NodeKind pending_kind);

  // Gives up the node's memory or recipe for good.
  Buffer lose();

  void hold() noexcept {
    if (++holders == 1 && kind == NodeKind::stored) update_retained();
  }
  void release() noexcept {
    if (--holders == 0) after_release();
  }
  void unpin() noexcept;

  NodeKind kind;
  ElementType type;
  Variant variant = Variant::plain;
  bool is_covered = false;  // one kernel has computed all its elements without storing them
  bool is_exposed = false;  // foreign code has its address
  std::uint8_t uses = 0;    // by kernels that did not store it
  std::uint32_t holders = 0;
  std::uint32_t reader_count = 0;
  std::uint32_t pins = 0;
  std::int64_t count;
  std::uint64_t serial = 0;  // the order of the operations
  SmallVector<Edge, 2> inputs;
  IntrusiveList<Edge> readers;

  // The recipe, of which each kind has its own part.
  const ScalarOp* op = nullptr;
  const Reducer* reducer = nullptr;
  Scalar value;
  Layout layout;
  Axis folded;
  std::shared_ptr<Routine> routine;
  trace::Origin origin;

  Buffer buffer;
  Taint taint;

  // Scratch for one traversal at a time; see Traversal.
  std::uint64_t visited_in = 0;
  int mark = 0;
  std::uint32_t readers_visited = 0;

 private:
  void drop_recipe() noexcept;
  void update_retained() noexcept;
  void after_release() noexcept;
  void destroy_if_unused() noexcept;

  bool is_retained_ = false;
};

// Throws if a reset took the node's elements.
[[noreturn]] void fail_as_lost();
inline void require_elements(const Node& node) {
  if (node.kind == NodeKind::lost) [[unlikely]]
    fail_as_lost();
}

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

// Remembers which nodes a walk has visited. Starting another traversal ends this one.
class Traversal {
 public:
  Traversal();

  bool has_visited(const Node& node) const { return node.visited_in == id_; }

  // True the first time that it is called for `node`.
  bool visit(Node& node) const { return std::exchange(node.visited_in, id_) != id_; }

 private:
  std::uint64_t id_;
};

}  // namespace gpulab
