#include "graph/limits.hpp"

#include <algorithm>
#include <array>
#include <boost/pending/disjoint_sets.hpp>

#include "device/backlog.hpp"
#include "graph/node.hpp"
#include "graph/scheduler.hpp"

namespace gpulab {
namespace {

// A chain is cut between these sizes, in nodes, where an earlier cut met the same recipe. A loop is
// therefore cut at the same place of its body each time, and needs one kernel instead of one for
// each operation in the body.
constexpr std::uint32_t soft_size_limit = 64;
constexpr std::uint32_t hard_size_limit = 128;
std::array<std::uint64_t, 32> recipes_cut_at{};
std::size_t cuts_made = 0;

constexpr std::size_t stranded_allowance = std::size_t{64} << 20;
std::size_t stranded_after_last_sweep = 0;

// Counts the nodes under and including `node`, and lists the pending ones that an Array holds.
std::uint32_t count_nodes(Node& node, const Traversal& traversal, std::vector<Node*>* held = nullptr) {
  if (node.kind == NodeKind::constant || !traversal.meet(node)) return 0;
  if (held != nullptr && node.is_pending() && node.holders > 0) held->push_back(&node);
  std::uint32_t size = 1;
  for (const Edge& edge : node.inputs) size += count_nodes(*edge.input, traversal, held);
  return size;
}

std::uint32_t measure(Node& node) { return node.size_bound = count_nodes(node, Traversal()); }

// The oldest held node that carries most of the chain is most likely a variable. Newer ones are
// often temporaries of the current statement, which can be far larger, as in sum((x - c').^2).
Node& choose_cut(Node& node) {
  std::vector<Node*> held;
  const std::uint32_t total = count_nodes(node, Traversal(), &held);
  std::ranges::sort(held, {}, &Node::serial);
  held.pop_back();
  for (const std::uint32_t enough : {total * 3 / 4, total / 4}) {
    for (Node* candidate : held) {
      if (candidate->size_bound >= enough && measure(*candidate) >= enough) return *candidate;
    }
  }
  return node;
}

void summarise_inputs(Node& node) {
  std::uint64_t history = 0;
  for (const Edge& edge : node.inputs) {
    history = history * 5 + edge.input->recipe;
    if (edge.input->kind != NodeKind::constant) node.size_bound += edge.input->size_bound;
  }
  // The shift pushes all but the last five operations out of the hash.
  const auto own = reinterpret_cast<std::uintptr_t>(node.op) + static_cast<std::uintptr_t>(node.kind);
  node.recipe = history << 13 | (own * 0x9E3779B97F4A7C15) >> 51;
}

void limit_size(Node& node) {
  if (node.size_bound <= soft_size_limit) return;
  const bool familiar = std::ranges::find(recipes_cut_at, node.recipe) != recipes_cut_at.end();
  const std::uint32_t limit = familiar ? soft_size_limit : hard_size_limit;
  if (node.size_bound <= limit || measure(node) <= limit) return;
  if (!familiar) recipes_cut_at[cuts_made++ % recipes_cut_at.size()] = node.recipe;
  do {
    Node& cut = choose_cut(node);
    cut.stored_because = "the chain of operations grew too long for one kernel";
    evaluate_under_pressure(cut);
  } while (measure(node) > soft_size_limit);
}

// Groups held pending nodes that share work or stranded inputs, since only evaluating a whole group
// frees those, and weighs what that would free against what it would store.
class Groups {
 public:
  explicit Groups(const std::vector<Pin>& roots) : sets_(roots.size()), gain_(roots.size()) {
    for (std::size_t root = 0; root < roots.size(); ++root) {
      sets_.make_set(root);
      claim(*roots[root], root);
      gain_[root] -= static_cast<double>(roots[root]->bytes());
    }
    for (std::size_t root = 0; root < roots.size(); ++root) {
      if (sets_.find_set(root) != root) gain_[sets_.find_set(root)] += gain_[root];
    }
  }

  bool frees_memory(std::size_t root) { return gain_[sets_.find_set(root)] > 0; }

 private:
  void claim(Node& node, std::size_t root) {
    if (node.inputs.empty() && (node.is_pending() || node.holders > 0)) return;
    if (!traversal_.meet(node)) return sets_.union_set(root, static_cast<std::size_t>(node.mark));
    node.mark = static_cast<int>(root);
    if (!node.is_pending()) gain_[root] += static_cast<double>(node.bytes());
    for (const Edge& edge : node.inputs) claim(*edge.input, root);
  }

  Traversal traversal_;
  boost::disjoint_sets_with_storage<> sets_;
  std::vector<double> gain_;
};

void sweep(Extras extras) {
  std::vector<Pin> roots;
  for (Node& node : pending_nodes()) {
    if (node.holders > 0 && !node.inputs.empty()) roots.emplace_back(node);
  }
  Groups groups(roots);
  for (std::size_t root = roots.size(); root-- > 0;) {
    try {
      if (!groups.frees_memory(root)) continue;
      roots[root]->stored_because = "it kept alive arrays that no variable holds";
      evaluate_node(*roots[root], extras);
    } catch (const OutOfMemory&) {
      continue;  // It stays pending, and whoever reads it gets the error.
    }
  }
  stranded_after_last_sweep = stranded_bytes();
}

}  // namespace

void admit(Node& node) {
  if (!node.is_pending()) return;
  summarise_inputs(node);
  backlog.advance();
  limit_size(node);
  release_stranded_memory();
}

void release_stranded_memory() {
  stranded_after_last_sweep = std::min(stranded_after_last_sweep, stranded_bytes());
  if (stranded_bytes() > stranded_after_last_sweep + stranded_allowance) sweep(Extras::worthwhile);
}

void release_all_stranded_memory() { sweep(Extras::none); }

}  // namespace gpulab
