#include "schedule/policy.hpp"

#include <algorithm>

namespace gpulab::schedule {
namespace {

using Storing = Verdict::Storing;

// For each walk of a kernel. A stencil and its four edges take nine.
constexpr std::size_t max_reads = 12;

// A value that took this much work is stored even if nobody asked for more than its computing.
constexpr double long_chain_cost = 256;

}  // namespace

SmallVector<int> readers_of(const Draft& draft, int op) {
  SmallVector<int> groups;
  for (const int read : draft.notes[op].reads) {
    if (std::ranges::count(groups, draft.reads[read].group) == 0) groups.push_back(draft.reads[read].group);
  }
  return groups;
}

const char* Policy::obstacle(int op, int group) {
  const Op& own = draft_.window.ops[op];
  if (own.input_count == 0) return nullptr;
  const SmallVector<int> reads = draft_.reads_in(op, group);
  bool is_free = own.kind == NodeKind::view || own.kind == NodeKind::update;
  for (const int read : reads) {
    const auto& route = draft_.reads[read].route = draft_.route(op, group, draft_.reads[read].access);
    if (!route) return "its strides do not fit the loop of the kernel that reads it";
    is_free &= !route->is_mixed();
  }
  const auto count = static_cast<int>(reads.size());
  // Where code would be repeated, all that is below must fit, or the kernel would end in the middle of it.
  const int repeats = std::max(count - static_cast<int>(draft_.groups[group].walks.size()), 0);
  const int copies = is_free ? 0 : count + repeats * estimates[op].size;
  if (!draft_.has_room(group, copies, count * (own.input_count - 1)))
    return "the kernel that reads it would grow too large";
  if (own.kind == NodeKind::view) return obstacle_to_view(op, group, reads);
  if (const char* found = own.kind == NodeKind::update ? obstacle_to_update(op, reads) : nullptr)
    return found;
  for (const int table : draft_.window.tables_of(op)) {
    if (const char* found = obstacle_to_waiting(op, table, group)) return found;
  }
  // A check covers the whole value, so that an error never depends on what happened to fuse.
  if (own.is_checked() && !covers(op, group))
    return "only a part of it is read, but all of it must be checked for errors";
  return is_free ? nullptr : obstacle_to_repeating(op, group, reads);
}

bool Policy::is_small_part(int view) const {
  return 4 * draft_.window.ops[view].count <= draft_.window.ops[draft_.window.input(view, 0)].count;
}

const char* Policy::obstacle_to_view(int op, int group, const SmallVector<int>& reads) {
  const int source = draft_.window.input(op, 0);
  constexpr const char* overwritten = "the array that it is a part of is about to be overwritten";
  for (const Chain& chain : draft_.groups[group].chains) {
    const auto races = [&](int read) {
      return draft_.races(group, chain, *draft_.reads[read].route->inside);
    };
    const bool is_cheaper_than_copy = 2 * draft_.window.ops[op].count < draft_.window.ops[source].count;
    if (chain.base == source && is_cheaper_than_copy && std::ranges::any_of(reads, races)) return overwritten;
  }
  if (!is_small_part(op)) return nullptr;
  if (draft_.notes[source].overwritten_by > group) return overwritten;
  return obstacle_to_waiting(op, source, group);
}

// Read where it is used, a small part would keep the whole array alive while other large work goes on.
const char* Policy::obstacle_to_waiting(int op, int source, int group) const {
  const Op& whole = draft_.window.ops[source];
  const auto is_large = [&](const Group& other) { return 2 * other.count >= whole.count; };
  const bool is_passing = whole.kind != NodeKind::stored && !estimates[source].is_expansion &&
                          draft_.notes[source].demand == Demand::none && whole.count >= large_loop;
  const bool retains = is_passing && 4 * draft_.window.ops[op].count <= whole.count &&
                       !is_large(draft_.groups[group]) &&
                       std::any_of(draft_.groups.begin() + group + 1, draft_.groups.end(), is_large);
  return retains ? "it is a small part of an array that is not needed for long" : nullptr;
}

const char* Policy::obstacle_to_update(int op, const SmallVector<int>& reads) const {
  bool meets_target = false;
  bool meets_value = false;
  for (const int read : reads) {
    const Overlap& route = *draft_.reads[read].route;
    if (route.is_mixed() && estimates[op].suits_in_place)
      return "it changes a small part of an array in place";
    meets_target |= route.outside.has_value();
    meets_value |= route.inside.has_value();
  }
  const bool skips_check = (!meets_target && estimates[draft_.window.input(op, 0)].has_check) ||
                           (!meets_value && estimates[draft_.window.input(op, 1)].has_check);
  return skips_check ? "only a part of it is read, but all of it must be checked for errors" : nullptr;
}

const char* Policy::obstacle_to_repeating(int op, int group, const SmallVector<int>& reads) const {
  const Estimate& own = estimates[op];
  const Space& space = draft_.space(group);
  const auto count = static_cast<double>(draft_.window.ops[op].count);
  double distinct = 0;
  double total = 0;
  for (auto read = reads.begin(); read != reads.end(); ++read) {
    const Access access = draft_.reads[*read].access;
    const auto is_alike = [&](int other) { return draft_.reads[other].access.position == access.position; };
    if (std::any_of(reads.begin(), read, is_alike)) continue;
    distinct += std::min(static_cast<double>(space.reads(access)), count);
    total += static_cast<double>(space.reads(access));
  }
  // Computed once for each view, a stencil would cost twice as much with every time step.
  const double allowed = own.is_join ? max_reads : own.is_expansion ? 2.5 : 1.5;
  if (distinct > allowed * count || reads.size() > max_reads * draft_.groups[group].walks.size())
    return "it is read through several views, and would be computed for each";
  const bool repeats = total >= 4 * count && total >= large_loop && !own.is_join;
  if (!repeats || own.arithmetic < static_cast<double>(Cost::transcendental)) return nullptr;
  // What follows from a line's total is computed once for the line.
  const bool is_per_line = own.reduction >= 0 && order_of(draft_.window, own.reduction, card_).splits == 1 &&
                           draft_.window.ops[draft_.window.input(own.reduction, 0)].count == space.volume();
  return is_per_line ? nullptr : "it is costly, and expansion would compute each element many times";
}

bool Policy::covers(int op, int group) const {
  const Space& space = draft_.space(group);
  const std::int64_t count = draft_.window.ops[op].count;
  const SmallVector<int> reads = draft_.reads_in(op, group);
  const auto is_whole = [&](int read) {
    return space.coverage(draft_.reads[read].access, count) != Coverage::partial;
  };
  const auto is_read = [&](int walk) {
    return std::ranges::any_of(reads, [&](int read) { return draft_.reads[read].access == Access{walk}; });
  };
  return std::ranges::any_of(reads, is_whole) ||
         (count == draft_.groups[group].count && std::ranges::all_of(draft_.groups[group].walks, is_read));
}

Verdict Policy::verdict(int op) const {
  const Op& own = draft_.window.ops[op];
  const Estimate& estimate = estimates[op];
  const Demand demand = draft_.notes[op].demand;
  const SmallVector<int> readers = readers_of(draft_, op);
  const auto covering = std::ranges::count_if(readers, [&](int group) { return covers(op, group); });
  if (demand == Demand::now || (own.demand == Demand::checked && covering == 0)) return {Storing::yes};
  if (own.input_count == 0) return {};

  const bool is_view = own.kind == NodeKind::view;
  const bool is_used_often = own.uses == Uses::many || covering >= many_uses;
  const bool is_affordable = own.bytes() <= card_.total_bytes / 8 && !draft_.window.is_memory_short;
  const bool gains =
      estimate.is_worth_storing && !is_view && is_affordable && (!estimate.is_expansion || is_used_often);
  if (gains && readers.size() > 1 && covering > 0) return {Storing::yes, "several kernels read it"};
  if (demand == Demand::none) return {};

  if (own.kind == NodeKind::update && !estimate.is_expansion && (demand != Demand::later || !readers.empty()))
    return {Storing::yes, "it is a variable that has been assigned to"};
  const bool retains = estimate.retained_count >= own.count && !estimate.only_widens;
  if (is_view && is_small_part(op) && draft_.notes[draft_.window.input(op, 0)].overwritten_by >= 0)
    return {Storing::yes, "the array that it is a part of is about to be overwritten"};
  if (demand == Demand::soon) {
    const bool is_shallow_view =
        is_view && !is_small_part(op) && draft_.window.ops[draft_.window.input(op, 0)].kind != NodeKind::view;
    if (!is_shallow_view && (!estimate.is_expansion || gains)) return {Storing::yes};
    return {};
  }
  if (readers.empty() || draft_.window.is_memory_short) return {};
  if (own.uses != Uses::none && !is_view && (gains || retains))
    return {Storing::yes, "a variable holds it, and kernels keep computing it again"};
  const bool is_costly = estimate.traffic + estimate.arithmetic > long_chain_cost;
  const bool is_wanted = retains || (gains && (demand != Demand::checked || is_costly));
  return {is_wanted ? Storing::if_free : Storing::no};
}

}  // namespace gpulab::schedule
