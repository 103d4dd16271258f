#include "schedule/estimates.hpp"

#include <algorithm>
#include <numeric>

namespace gpulab::schedule {
namespace {

constexpr double cost_limit = 1e4;
constexpr int size_limit = 32;

// A value this many times the size of its sources, as x - x' is, is cheaper to compute again than to store.
constexpr std::int64_t expansion_factor = 8;
constexpr std::int64_t least_expansion_count = 4096;
constexpr int deepest_expansion = 16;
constexpr int most_selected_links = 12;

// A thread takes an axis this short whole, so that no choice among its parts is left.
constexpr std::int64_t longest_join_axis = 12;
constexpr std::int64_t least_lines_across_join = 1024;

// If the region is whole slices across a short axis.
Axis join_axis_of(const Region& region, std::int64_t region_count, std::int64_t count) {
  std::span<const Axis> axes = region.axes;
  const bool has_run = !axes.empty() && axes[0].stride == 1;
  const std::int64_t run = has_run ? axes[0].extent : 1;
  axes = axes.subspan(has_run ? 1 : 0);
  const std::int64_t pitch = axes.empty() ? count : axes[0].stride;
  if (axes.size() > 1 || pitch <= 0 || region_count / run * pitch != count) return {};
  const std::int64_t stride = std::gcd(std::gcd(run, pitch), region.offset.value);
  const std::int64_t extent = pitch / stride;
  const bool suits = extent <= longest_join_axis && count / extent >= least_lines_across_join;
  return suits && region.offset.drift == no_drift ? Axis{extent, stride} : Axis{};
}

class Estimator {
 public:
  explicit Estimator(const Window& window) : all(window.ops.size()), window_(window) {
    for (int op = 0; op < window.size(); ++op) add(op);
  }

  std::vector<Estimate> all;

 private:
  void add(int number) {
    const Op& op = window_.ops[number];
    Estimate& own = all[number];
    const auto bytes = static_cast<double>(size_of(op.type));
    if (op.kind == NodeKind::stored || op.kind == NodeKind::routine || op.kind == NodeKind::reduction) {
      own.traffic = bytes;
      own.source_count = op.count;
      own.retained_count = op.demand == Demand::none ? op.count : 0;
      if (op.kind == NodeKind::reduction) own.reduction = number;
      for (const int input : window_.inputs_of(number)) own.has_check |= all[input].has_check;
      return;
    }
    const std::span<const int> operands = window_.operands_of(number);
    for (auto input = operands.begin(); input != operands.end(); ++input) {
      if (std::find(operands.begin(), input, *input) == input) inherit(number, *input);
    }
    for (const int table : window_.tables_of(number)) {
      own.traffic += 2 * bytes;
      own.source_count = std::max(own.source_count, std::min(op.count, window_.ops[table].count));
      own.has_check |= all[table].has_check;
    }
    if (op.function != nullptr)
      own.arithmetic += static_cast<double>(op.function->cost) * std::max(1.0, bytes / 4);
    if (op.kind == NodeKind::update) describe_update(number);
    if (op.kind != NodeKind::view && !operands.empty()) own.size = std::min(own.size + 1, size_limit);
    ++own.depth;
    own.has_check |= op.is_checked();
    own.traffic = std::min(own.traffic, cost_limit);
    own.arithmetic = std::min(own.arithmetic, cost_limit);
    own.only_widens = op.kind == NodeKind::elementwise && op.function->only_converts &&
                      size_of(op.type) > size_of(window_.ops[operands[0]].type);
    own.is_worth_storing = own.traffic + own.arithmetic > 2 * bytes && !own.only_widens;
    own.is_expansion = op.count >= std::max(expansion_factor * own.source_count, least_expansion_count) &&
                       own.depth <= deepest_expansion && (op.kind != NodeKind::update || own.is_join);
  }

  void inherit(int number, int input) {
    const Op& op = window_.ops[number];
    const Estimate& below = all[input];
    Estimate& own = all[number];
    const double share = static_cast<double>(window_.ops[input].count) / static_cast<double>(op.count);
    const double repeats = op.kind == NodeKind::fold || op.kind == NodeKind::update ? share : 1;
    own.traffic += below.traffic * (op.kind == NodeKind::view ? std::min(share, 1.0) : repeats);
    own.arithmetic += below.arithmetic * repeats;
    own.size += below.size;
    if (share * expansion_factor > 1) own.depth = std::max(own.depth, below.depth);
    own.source_count = std::max(own.source_count, std::min(below.source_count, op.count));
    own.retained_count = std::max(own.retained_count, below.retained_count);
    own.has_check |= below.has_check;
    if (op.kind != NodeKind::elementwise) return;
    own.reduction = std::max(own.reduction, below.reduction);
    if (own.join_axis.extent == 1) own.join_axis = below.join_axis;
  }

  // A small update is cheapest in place, unless its target has to be computed or copied anyway.
  void describe_update(int number) {
    const std::int64_t count = window_.ops[number].count;
    const Op& target = window_.ops[window_.input(number, 0)];
    const Op& value = window_.ops[window_.input(number, 1)];
    const Estimate& below = all[window_.input(number, 0)];
    Estimate& own = all[number];
    const bool continues = below.links > 0;
    const bool drifts = window_.offsets[number].drift != no_drift;
    const bool is_small = 2 * value.count < count;
    own.join_axis = join_axis_of(window_.region_of(number), value.count, count);
    own.is_join = (target.kind == NodeKind::constant || below.is_join) && !drifts &&
                  below.links < most_selected_links && value.kind != NodeKind::elementwise &&
                  (value.kind != NodeKind::update || all[window_.input(number, 1)].is_join);
    own.links = is_small ? below.links + 1 : 0;
    own.updated_count = (continues ? below.updated_count : 0) + value.count;
    const bool is_in_memory = target.kind == NodeKind::stored || target.kind == NodeKind::routine ||
                              target.kind == NodeKind::reduction;
    own.has_stored_base =
        drifts || (continues ? below.has_stored_base : is_in_memory && target.demand == Demand::none);
    own.suits_in_place = drifts || own.links > most_selected_links ||
                         (is_small && own.has_stored_base && 2 * own.updated_count < count);
  }

  const Window& window_;
};

}  // namespace

std::vector<Estimate> estimate(const Window& window) { return std::move(Estimator(window).all); }

}  // namespace gpulab::schedule
