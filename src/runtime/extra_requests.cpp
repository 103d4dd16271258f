#include "runtime/extra_requests.hpp"

#include <algorithm>

#include "ir/procedure.hpp"

namespace gpulab {
namespace {

// Bounds each search; running out costs a copy or a launch.
constexpr int most_searched = 256;

// The results of one call are recorded one after the other.
std::uint64_t call_of(const Node& node) {
  if (node.kind == NodeKind::reduction) return node.serial - (node.variant == Variant::positions ? 1 : 0);
  return node.kind == NodeKind::elementwise && node.op->procedure != nullptr ? node.serial - node.op->result
                                                                             : 0;
}

class Search {
 public:
  explicit Search(const Traversal& members) : members_(members) {}

  void add_other_results(const Node& node) {
    for (const Edge& edge : node.input(0).readers) {
      if (is_outside(*edge.reader) && call_of(*edge.reader) == call_of(node)) add(*edge.reader, Demand::soon);
    }
  }

  // Small values that read the target of an assignment would otherwise force a copy of it.
  void add_small_readers(const Node& assignment) {
    const Node& target = assignment.input(0);
    const std::size_t before = found.size();
    const bool frees_target = follow_readers(
        target, [&](const Node& reader) { return reader.count <= target.count / 4; },
        [&](const Node& reader) { return reader.holders == 0; });
    const auto is_later = [&](const Request& request) { return request.node->serial > assignment.serial; };
    if (!frees_target ||
        std::any_of(found.begin() + static_cast<std::ptrdiff_t>(before), found.end(), is_later))
      found.resize(before);
  }

  // Where one variable reads every step of a chain, as a running count does, computing it beats storing those
  // steps.
  void add_running_totals(std::span<Node* const> steps) {
    const std::size_t before = found.size();
    bool suits = true;
    for (const Node* step : steps) {
      const auto is_alike = [&](const Node& reader) {
        return reader.count <= step->count && reader.kind != NodeKind::routine;
      };
      suits = suits && follow_readers(
                           *step, [&](const Node& reader) { return reader.holders > 0 && is_alike(reader); },
                           is_alike);
    }
    if (!suits || found.size() - before >= steps.size()) found.resize(before);
  }

  std::vector<Request> found;

 private:
  bool is_outside(const Node& node) const {
    return !members_.has_visited(node) && node.kind != NodeKind::scheduled;
  }

  void add(Node& node, Demand demand) {
    if (std::ranges::count(found, &node, &Request::node) == 0) found.push_back({&node, demand});
  }

  // Whether every path from `node` out of the window ends at a reader that `is_chosen`, which is then added.
  template <class Choose, class Pass>
  bool follow_readers(const Node& node, Choose is_chosen, Pass is_passed) {
    return std::ranges::all_of(node.readers, [&](const Edge& edge) {
      Node& reader = *edge.reader;
      if (!is_outside(reader) || std::ranges::count(passed_, &reader) > 0) return true;
      if (is_chosen(reader)) {
        add(reader, Demand::now);
        return true;
      }
      passed_.push_back(&reader);
      return std::ssize(passed_) < most_searched && is_passed(reader) &&
             follow_readers(reader, is_chosen, is_passed);
    });
  }

  const Traversal& members_;
  std::vector<const Node*> passed_;
};

bool is_kept_by_outsiders(const Node& node) {
  return node.holders == 0 && node.reader_count > node.readers_visited;
}

}  // namespace

std::vector<Request> extra_requests_for(std::span<Node* const> pending, const Traversal& members,
                                        bool is_memory_short) {
  Search search(members);
  SmallVector<Node*, 16> steps;
  for (Node* node : pending) {
    const bool overwrites = node->kind == NodeKind::update || node->variant == Variant::overwrites;
    if (overwrites && is_kept_by_outsiders(node->input(0))) search.add_small_readers(*node);
    if (is_memory_short) continue;
    if (call_of(*node) != 0 && node->input(0).reader_count > node->input(0).readers_visited)
      search.add_other_results(*node);
    if (node->kind == NodeKind::elementwise && is_kept_by_outsiders(*node)) steps.push_back(node);
  }
  if (steps.size() > 2) search.add_running_totals({steps.data(), steps.size()});
  return std::move(search.found);
}

}  // namespace gpulab
