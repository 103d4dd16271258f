#include "runtime/retained_memory.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "runtime/evaluation.hpp"
#include "runtime/runtime.hpp"
#include "runtime/submission.hpp"

namespace gpulab {
namespace {

constexpr std::size_t retained_allowance = std::size_t{64} << 20;

// Groups held pending nodes that share work or retained inputs, since only evaluating a whole group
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

  std::size_t group_of(std::size_t root) { return sets_.find_set(root); }
  bool frees_memory(std::size_t root) { return gain_[sets_.find_set(root)] > 0; }

 private:
  void claim(Node& node, std::size_t root) {
    if (node.inputs.empty() && (node.is_pending() || node.holders > 0)) return;
    if (!traversal_.visit(node)) return sets_.union_set(root, static_cast<std::size_t>(node.mark));
    node.mark = static_cast<int>(root);
    if (!node.is_pending()) gain_[root] += static_cast<double>(node.bytes());
    for (const Edge& edge : node.inputs) claim(*edge.input, root);
  }

  Traversal traversal_;
  boost::disjoint_sets_with_storage<> sets_;
  std::vector<double> gain_;
};

void evaluate_retainers(bool is_memory_short) {
  Runtime& state = runtime();
  run_waiting_windows();
  std::vector<Pin> roots;
  for (IntrusiveList<Node>* nodes : {&state.older, &state.recent}) {
    for (Node& node : *nodes) {
      if (node.holders > 0 && !node.inputs.empty()) roots.emplace_back(node);
    }
  }
  Groups groups(roots);
  // When memory is short each goes alone, since it may free what the next needs.
  std::map<std::size_t, std::vector<Request>, std::greater<>> windows;
  for (std::size_t root = 0; root < roots.size(); ++root) {
    if (groups.frees_memory(root))
      windows[is_memory_short ? root : groups.group_of(root)].push_back({&*roots[root]});
  }
  for (const auto& [group, requests] : windows) {
    try {
      submit(requests,
             {.is_memory_short = is_memory_short, .reason = "it kept alive arrays that no variable holds"});
    } catch (const OutOfMemory&) {
      continue;  // It stays pending, and whoever reads it gets the error.
    }
  }
  state.retained_after_last_release = state.retained_bytes;
}

}  // namespace

void release_retained_memory() {
  Runtime& state = runtime();
  state.retained_after_last_release = std::min(state.retained_after_last_release, state.retained_bytes);
  if (state.retained_bytes > state.retained_after_last_release + retained_allowance) [[unlikely]]
    evaluate_retainers(false);
}

void release_all_retained_memory() {
  drop_kept_arrays();
  try {
    evaluate_retainers(true);
  } catch (const OutOfMemory&) {
    evaluate_retainers(true);  // A waiting window did not fit, and is now pending work like any other.
  }
}

}  // namespace gpulab
