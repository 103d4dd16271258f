#include "schedule/placement.hpp"

#include <algorithm>

namespace gpulab::schedule {
namespace {

constexpr int max_reductions = 4;  // in one kernel

// Joining a group further off would keep the op's inputs alive for too long.
constexpr int farthest_joinable = 4;
constexpr std::size_t most_ops_searched = 48;

}  // namespace

bool Placement::beside_reader(int op) {
  const int group = draft_.earliest_reader(op);
  if (group <= draft_.notes[op].needed_by || !draft_.has_room(group, 0, 1)) return false;
  const Group& joined = draft_.groups[group];
  const std::int64_t count = draft_.window.ops[op].count;
  const SmallVector<int> reads = draft_.reads_in(op, group);
  SmallVector<int> written;
  for (const int read : reads) {
    const Access access = draft_.reads[read].access;
    const Position& position = joined.task.space.positions[access.position];
    if (access.box != 0 || position.is_inside_fold() || position.offset.drift != no_drift) continue;
    if (joined.task.space.coverage(access, count) == Coverage::once) {
      written = {read};
      break;
    }
    if (count == joined.count && std::ranges::count(joined.walks, access.position) > 0)
      written.push_back(read);
  }
  const auto parts = static_cast<std::int64_t>(written.size());
  if (parts * joined.task.space.volume() != count || policy_.obstacle(op, group) != nullptr) return false;
  for (const int read : written)
    draft_.groups[group].task.stores.push_back({read, op, draft_.reads[read].access.position});
  for (const int read : reads) draft_.compute(read);
  return true;
}

SmallVector<int> Placement::joinable_groups(int op) {
  const Window& window = draft_.window;
  SmallVector<int, 16> sharing;
  SmallVector<int, most_ops_searched> below = {op};
  bool follows_reduction = false;
  bool reads_large = false;
  int after = std::max(draft_.earliest_reader(op), draft_.notes[op].needed_by);
  for (std::size_t next = 0; next < below.size() && below.size() < most_ops_searched; ++next) {
    for (const int input : window.inputs_of(below[next])) {
      const Notes& notes = draft_.notes[input];
      const NodeKind kind = window.ops[input].kind;
      if (kind == NodeKind::constant || std::ranges::count(below, input) > 0) continue;
      for (const int read : notes.reads) sharing.push_back(draft_.reads[read].group);
      if (notes.reads.empty() && kind != NodeKind::routine && notes.needs == 0) below.push_back(input);
      follows_reduction |= kind == NodeKind::reduction;
      if (window.ops[input].count >= large_loop && kind != NodeKind::view &&
          !policy_.estimates[input].is_expansion)
        reads_large = true;
      // It should read an array before that is overwritten.
      const bool joins_chain =
          window.ops[op].kind == NodeKind::update && policy_.estimates[op].suits_in_place;
      after = std::max(after, notes.overwritten_by - (joins_chain ? 1 : 0));
    }
  }
  // Its reductions can join others over the same data only if it runs after those.
  const bool has_sibling_reductions = follows_reduction && std::ranges::any_of(sharing, [&](int group) {
                                        return draft_.groups[group].reductions > 0;
                                      });
  SmallVector<int> found;
  const int earliest = static_cast<int>(draft_.groups.size()) - 1;
  for (int group = std::max(after + 1, earliest + 1 - farthest_joinable); group <= earliest; ++group) {
    const Group& other = draft_.groups[group];
    const bool saves_launch = (group == earliest || !reads_large) && other.count < large_loop;
    if (other.task.kind == Task::Kind::kernel &&
        (saves_launch || has_sibling_reductions || std::ranges::count(sharing, group) > 0) &&
        draft_.has_room(group, policy_.estimates[op].size * static_cast<int>(other.walks.size()), 16))
      found.push_back(group);
  }
  return found;
}

bool Placement::try_root(int op, int group) {
  const SmallVector<int> walks = draft_.groups[group].walks;
  SmallVector<Overlap> routes;
  for (const int walk : walks) {
    const std::optional<Overlap> route = draft_.route(op, group, {walk});
    if (!route) return false;
    routes.push_back(*route);
  }
  for (std::size_t part = 0; part < walks.size(); ++part) {
    const int read = draft_.add_read(op, group, {walks[part]});
    draft_.reads[read].route = routes[part];
    draft_.groups[group].task.stores.push_back({read, op, walks[part]});
    draft_.compute(read);
  }
  return true;
}

void Placement::as_root(int op) {
  const Op& own = draft_.window.ops[op];
  const Axis join_axis = policy_.estimates[op].join_axis;
  for (const int group : own.input_count > 0 ? joinable_groups(op) : SmallVector<int>()) {
    const Group& other = draft_.groups[group];
    if (other.count == own.count && other.join_axis == join_axis && other.chains.empty() &&
        try_root(op, group))
      return;
  }
  for (const Axis whole : {join_axis, Axis()}) {
    if (try_root(op, draft_.open_kernel(op, own.count, whole))) return;
    draft_.groups.pop_back();
  }
  // A fresh loop can follow any op but an update.
  in_place(op);
}

bool Placement::try_link(int update, int group, Chain& chain) {
  const int walk = draft_.groups[group].walks[0];
  const std::optional<int> position = draft_.space(group).through(draft_.window.region_of(update), {walk});
  if (!position || draft_.races(group, chain, {*position})) return false;
  const SmallVector<int> reads = draft_.reads_in(update, group);
  for (const int read : reads) {
    const auto& route = draft_.reads[read].route = draft_.route(update, group, draft_.reads[read].access);
    if (!route || route->is_mixed()) return false;
  }
  const int value = draft_.window.input(update, 1);
  const bool is_overwritten = std::ranges::count(chain.positions, *position) > 0;
  if (is_overwritten && policy_.estimates[value].has_check) return false;

  if (!is_overwritten) {
    draft_.groups[group].task.stores.push_back(
        {draft_.add_read(value, group, {walk}), chain.result, *position});
    chain.links.push_back(update);
    chain.positions.push_back(*position);
  }
  for (const int read : reads) draft_.compute(read);
  chain.base = draft_.window.input(update, 0);
  draft_.need_in_memory(chain.base, group, {nullptr, update});
  draft_.notes[chain.base].overwritten_by = std::max(draft_.notes[chain.base].overwritten_by, group);
  return true;
}

bool Placement::try_chain(int update, int group) {
  Group& joined = draft_.groups[group];
  Chain chain{update};
  const std::int64_t count = draft_.window.ops[draft_.window.input(update, 1)].count;
  if (joined.task.kind != Task::Kind::kernel || joined.count != count || joined.join_axis.extent > 1 ||
      joined.task.order || !try_link(update, group, chain))
    return false;
  joined.chains.push_back(std::move(chain));
  return true;
}

void Placement::in_place(int update) {
  const int reader = draft_.earliest_reader(update);
  if (reader > draft_.notes[update].needed_by && draft_.has_room(reader, 0, 2) && try_chain(update, reader))
    return;
  if (std::ranges::any_of(joinable_groups(update), [&](int group) { return try_chain(update, group); }))
    return;
  try_chain(update, draft_.open_kernel(update, draft_.window.ops[draft_.window.input(update, 1)].count));
}

bool Placement::in_later_chain(int update) {
  const Notes& notes = draft_.notes[update];
  const int group = notes.overwritten_by;
  if (group < 0 || notes.needs > 1 || notes.demand != Demand::none) return false;
  Group& joined = draft_.groups[group];
  const auto chain = std::ranges::find(joined.chains, update, &Chain::base);
  const int value = draft_.window.input(update, 1);
  return chain != joined.chains.end() && draft_.reads_in(update, group).size() == notes.reads.size() &&
         draft_.window.ops[value].count == joined.count &&
         draft_.has_room(group, policy_.estimates[value].size, 8) && try_link(update, group, *chain);
}

// The position of each element's result, if the group's loop can take the reduction.
std::optional<int> Placement::line_position(int reduction, int group, const ReductionOrder& order) {
  Group& joined = draft_.groups[group];
  const bool suits = joined.count == draft_.window.ops[draft_.window.input(reduction, 0)].count &&
                     joined.join_axis.extent == 1 && joined.chains.empty() &&
                     joined.reductions < max_reductions && joined.task.order.value_or(order) == order;
  if (!suits) return std::nullopt;
  Space& space = joined.task.space;
  const std::optional<int> line = space.through(draft_.window.region_of(reduction), {joined.walks[0]});
  const auto is_alike = [](const LoopAxis& axis, std::int64_t stride) {
    return axis.is_reduced == (stride == 0);
  };
  if (line && joined.task.order && !std::ranges::equal(space.axes, space.positions[*line].strides, is_alike))
    return std::nullopt;
  return line;
}

// Returns the read of the result.
int Placement::add_total(int reduction, int group, int line, const ReductionOrder& order) {
  Group& joined = draft_.groups[group];
  joined.task.order = order;
  ++joined.reductions;
  Space& space = joined.task.space;
  for (std::size_t axis = 0; axis < space.axes.size(); ++axis)
    space.axes[axis].is_reduced = space.positions[line].strides[axis] == 0;
  const int result = draft_.add_read(reduction, group, {line});
  for (const int read : draft_.reads_in(reduction, group)) {
    draft_.reads[read].route = Overlap{Access{joined.walks[0]}, std::nullopt};
    draft_.compute(read);
  }
  return result;
}

void Placement::reduction(int op) {
  const ReductionOrder order = order_of(draft_.window, op, card_);
  Notes& notes = draft_.notes[op];
  const auto join = [&](int group, int line) {
    const int result = add_total(op, group, line, order);
    notes.is_stored = notes.demand != Demand::none || notes.needs > 0 || readers_of(draft_, op).size() > 1 ||
                      notes.is_stored;
    if (notes.is_stored) draft_.groups[group].task.stores.push_back({result, op, line});
  };
  // Where one team of threads has a whole line, the reader can follow as a later stage of the same kernel.
  const int reader = draft_.earliest_reader(op);
  if (reader > notes.needed_by && order.splits == 1 &&
      draft_.has_room(reader, policy_.estimates[op].size, 8)) {
    const std::optional<int> line = line_position(op, reader, order);
    const auto is_own_line = [&](int read) {
      const Access access = draft_.reads[read].access;
      return draft_.space(reader).agrees(access, *line) &&
             !draft_.space(reader).positions[access.position].is_inside_fold();
    };
    if (line && std::ranges::all_of(draft_.reads_in(op, reader), is_own_line)) return join(reader, *line);
  }
  notes.is_stored = true;
  for (const int group : joinable_groups(op)) {
    const std::optional<int> line =
        draft_.groups[group].task.order ? line_position(op, group, order) : std::nullopt;
    if (line) return join(group, *line);
  }
  const int group = draft_.open_kernel(op, draft_.window.ops[draft_.window.input(op, 0)].count);
  join(group, line_position(op, group, order).value_or(0));
}

void Placement::routine(int op, Task::Kind kind) {
  const int group = draft_.open_group(op, kind);
  draft_.groups[group].count = draft_.window.ops[op].count;
  if (kind == Task::Kind::fill) return;
  for (const int input : draft_.window.inputs_of(op)) draft_.need_in_memory(input, group, {nullptr, op});
  if (draft_.window.ops[op].variant == Variant::overwrites)
    draft_.notes[draft_.window.input(op, 0)].overwritten_by = group;
}

}  // namespace gpulab::schedule
