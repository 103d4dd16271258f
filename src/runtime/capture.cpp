#include "runtime/capture.hpp"

#include <algorithm>

#include "runtime/extra_requests.hpp"
#include "runtime/runtime.hpp"

namespace gpulab {
namespace {

constexpr int unnumbered = -1;

bool is_recipe(const Node& node) {
  return node.kind > NodeKind::constant && node.kind != NodeKind::scheduled;
}

// A table that is a run of a stored array is read where it lies, unless the array might be overwritten.
const Node* view_as_table(const Node& node, const Edge& edge) {
  const Node& table = *edge.input;
  if (node.kind != NodeKind::table_read || &edge != &node.inputs.back() || table.kind != NodeKind::view)
    return nullptr;
  const bool is_run = table.layout.axes().size() == 1 && table.layout.axes()[0].stride == 1;
  return is_run && table.input(0).kind == NodeKind::stored && table.input(0).holders > 0 ? &table : nullptr;
}

class Walk {
 public:
  explicit Walk(Capture& capture) : capture_(capture), pending_(capture.pending) { pending_.clear(); }

  void add(Node& root) {
    visit(root);
    for (; next_ < pending_.size(); ++next_) {
      const Node& node = *pending_[next_];
      for (const Edge& edge : node.inputs) {
        const Node* view = view_as_table(node, edge);
        visit(view != nullptr ? view->input(0) : *edge.input);
        if (view == nullptr) ++edge.input->readers_visited;
      }
    }
  }

  void write(std::span<const Request> requests) {
    std::ranges::sort(pending_, {}, &Node::serial);
    for (Node* node : pending_) write(*node);
    for (const auto [node, demand] : requests) {
      if (node->kind == NodeKind::constant && node->mark == unnumbered) write(*node);
      if (!is_recipe(*node) && node->kind != NodeKind::constant) continue;
      Demand& noted = capture_.window.ops[node->mark].demand;
      noted = std::max(noted, demand);
    }
    const Node* awaited = capture_.options.awaited;
    capture_.window.awaited = awaited != nullptr && is_recipe(*awaited) ? awaited->mark : -1;
  }

  const Traversal members;

 private:
  void visit(Node& node) {
    if (!members.visit(node)) return;
    require_elements(node);
    node.mark = unnumbered;
    node.readers_visited = 0;
    if (is_recipe(node)) pending_.push_back(&node);
  }

  bool is_wanted_outside(const Node& node) const {
    if (node.holders > 0 || node.reader_count == node.readers_visited) return node.holders > 0;
    if (!has_waiting_windows_) return true;
    return std::ranges::any_of(node.readers, [&](const Edge& edge) {
      return edge.reader->kind != NodeKind::scheduled &&
             (!members.has_visited(*edge.reader) || view_as_table(*edge.reader, edge) != nullptr);
    });
  }

  void write(Node& node) {
    Op op{.count = node.count,
          .type = node.type,
          .demand = is_wanted_outside(node) ? Demand::later : Demand::none};
    Window& window = capture_.window;
    if (!is_recipe(node)) {
      if (node.kind == NodeKind::constant) op.kind = NodeKind::constant;
      node.mark = window.append(op, {});
    } else {
      SmallVector<int, 4> operands;
      std::int64_t table_offset = 0;
      for (const Edge& edge : node.inputs) {
        const Node* view = view_as_table(node, edge);
        Node& input = view != nullptr ? view->input(0) : *edge.input;
        if (view != nullptr) table_offset = view->layout.offset();
        if (input.mark == unnumbered) write(input);
        operands.push_back(input.mark);
      }
      op.function = node.op;
      op.reducer = node.reducer;
      op.kind = node.kind;
      op.variant = node.variant;
      op.uses = node.uses == 0 ? Uses::none : node.uses < many_uses ? Uses::few : Uses::many;
      node.mark = window.append(op, {operands.data(), operands.size()}, node.layout);
      window.offsets.back().value += table_offset;
      if (node.kind == NodeKind::fold) window.fold_last_along(node.folded);
    }
    capture_.nodes.push_back(&node);
    capture_.constants.push_back(node.value);
  }

  Capture& capture_;
  std::vector<Node*>& pending_;
  std::size_t next_ = 0;
  bool has_waiting_windows_ = !runtime().waiting_windows.empty();
};

}  // namespace

void Capture::take(std::span<const Request> requests, const SubmitOptions& why) {
  options = why;
  window.clear();
  window.is_memory_short = why.is_memory_short;
  nodes.clear();
  constants.clear();
  Walk walk(*this);
  for (const Request& request : requests) walk.add(*request.node);
  std::vector<Request> more =
      why.is_read ? extra_requests_for(pending, walk.members, why.is_memory_short) : std::vector<Request>();
  if (more.empty()) return walk.write(requests);
  for (const Request& request : more) walk.add(*request.node);
  more.insert(more.end(), requests.begin(), requests.end());
  walk.write(more);
}

}  // namespace gpulab
