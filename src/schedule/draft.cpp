#include "schedule/draft.hpp"

#include <algorithm>

#include "schedule/values.hpp"

namespace gpulab::schedule {
namespace {

constexpr int max_operations = 320;
constexpr std::size_t max_stores = 64;

// Of the 4,096 that the oldest supported cards take.
constexpr std::size_t max_parameter_bytes = 3400;

}  // namespace

Draft::Draft(const Window& source) : window(source), notes(source.ops.size()) {
  reads.reserve(2 * source.ops.size());
  for (int op = 0; op < source.size(); ++op) {
    notes[op].demand = source.ops[op].demand;
    if (source.ops[op].count > max_narrow_count) index_bytes_ = 8;
  }
}

int Draft::open_group(int root, Task::Kind kind) {
  groups.push_back({{kind, root, notes[root].reason}});
  return static_cast<int>(groups.size()) - 1;
}

int Draft::open_kernel(int root, std::int64_t count, Axis join_axis) {
  const int number = open_group(root);
  Group& group = groups[number];
  group.count = count;
  group.join_axis = join_axis;
  const std::int64_t run = join_axis.extent > 1 ? join_axis.stride : count;
  Extents extents;
  Position walk;
  for (const Axis axis : {Axis{run, 1}, Axis{count / run / join_axis.extent, run * join_axis.extent}}) {
    if (axis.extent == 1) continue;
    extents.push_back(axis.extent);
    walk.strides.push_back(axis.stride);
  }
  if (extents.empty()) walk.strides = {0};
  if (!extents.empty()) group.task.space = Space(extents);
  for (std::int64_t slice = 0; slice < join_axis.extent; ++slice, walk.offset.value += run)
    group.walks.push_back(group.task.space.add(walk));
  return number;
}

int Draft::add_read(int op, int group, Access access) {
  if (window.ops[op].kind == NodeKind::constant) access = {};
  for (const int known : notes[op].reads) {
    Read& read = reads[known];
    if (read.group != group || read.access.position != access.position) continue;
    if (space(group).contains(access.box, read.access.box)) read.access.box = access.box;
    if (space(group).contains(read.access.box, access.box)) return known;
  }
  ++groups[group].open_reads;
  reads.push_back({op, group, access});
  return notes[op].reads.emplace_back(static_cast<int>(reads.size()) - 1);
}

void Draft::need_in_memory(int op, int group, Reason reason) {
  notes[op].needed_by = std::max(notes[op].needed_by, group);
  ++notes[op].needs;
  notes[op].reason = reason;
}

int Draft::earliest_reader(int op) const {
  int earliest = -1;
  for (const int read : notes[op].reads) earliest = std::max(earliest, reads[read].group);
  return earliest;
}

SmallVector<int> Draft::reads_in(int op, int group) const {
  SmallVector<int> found;
  std::ranges::copy_if(notes[op].reads, std::back_inserter(found),
                       [&](int read) { return reads[read].group == group; });
  return found;
}

std::optional<Overlap> Draft::route(int op, int group, Access access) {
  Space& loop = space(group);
  const NodeKind kind = window.ops[op].kind;
  const bool is_inside_fold = loop.positions[access.position].is_inside_fold();
  if (kind == NodeKind::update) {
    const std::optional<Overlap> overlap = loop.overlap_with(window.region_of(op), access);
    return overlap && overlap->is_mixed() && is_inside_fold ? std::nullopt : overlap;
  }
  if (kind != NodeKind::view && kind != NodeKind::fold) return Overlap{access, std::nullopt};
  if (kind == NodeKind::fold && is_inside_fold) return std::nullopt;
  std::optional<int> position = loop.through(window.region_of(op), access);
  if (!position) return std::nullopt;
  if (kind == NodeKind::fold) {
    Position inside = loop.positions[*position];
    inside.inner = window.folded_axis(op);
    position = loop.add(inside);
  }
  return Overlap{Access{*position, access.box}, std::nullopt};
}

void Draft::compute(int read) {
  const int op = reads[read].op;
  const int group = reads[read].group;
  const NodeKind kind = window.ops[op].kind;
  const Overlap way = reads[read].route.value_or(Overlap{reads[read].access, std::nullopt});
  SmallVector<int, 3> operands;
  if (kind == NodeKind::update) {
    if (way.inside) operands.push_back(add_read(window.input(op, 1), group, *way.inside));
    if (way.outside) operands.push_back(add_read(window.input(op, 0), group, *way.outside));
  } else {
    for (const int input : window.operands_of(op)) operands.push_back(add_read(input, group, *way.inside));
  }
  for (const int table : window.tables_of(op))
    need_in_memory(table, group, {"it is indexed at places that only the device knows"});
  const bool is_free = kind == NodeKind::view || (kind == NodeKind::update && !way.is_mixed());
  groups[group].operations += is_free || operands.empty() ? 0 : 1;
  groups[group].open_reads += static_cast<int>(window.tables_of(op).size()) - (operands.empty() ? 0 : 1);
  reads[read].operands = std::move(operands);
  reads[read].is_computed = true;
}

bool Draft::has_room(int group, int operations, int loads) const {
  const Group& own = groups[group];
  const Space& loop = own.task.space;
  const std::size_t rank = loop.axes.size();
  const std::size_t accesses = own.open_reads + loads + own.task.stores.size();
  const std::size_t indices = (rank + 1) * (loop.positions.size() + loads) + 2 * rank * loop.boxes.size();
  return own.operations + operations <= max_operations && own.task.stores.size() < max_stores &&
         accesses * (8 + 2 * index_bytes_) + indices * index_bytes_ <= max_parameter_bytes;
}

bool Draft::races(int group, const Chain& chain, Access access) {
  for (std::size_t link = 0; link < chain.links.size(); ++link) {
    if (space(group).agrees(access, chain.positions[link])) continue;
    const std::optional<Overlap> overlap =
        space(group).overlap_with(window.region_of(chain.links[link]), access);
    if (!overlap || overlap->inside) return true;
  }
  return false;
}

std::vector<Task> Draft::finish() {
  // A chain works in a copy of its base if the kernel could read what another thread has written.
  for (int group = 0; group < std::ssize(groups); ++group) {
    for (const Chain& chain : groups[group].chains) {
      const bool has_race = std::ranges::any_of(reads_in(chain.base, group), [&](int read) {
        return !reads[read].is_computed && races(group, chain, reads[read].access);
      });
      groups[group].task.outputs.push_back({chain.result, chain.base, has_race ? -1 : chain.base});
    }
  }
  std::vector<ValueList> lists;
  lists.reserve(groups.size());
  for (Group& group : groups) lists.emplace_back(window, group.task);
  std::vector<int> value_of(reads.size());
  for (int op = 0; op < window.size(); ++op) {
    for (const int number : notes[op].reads) {
      const Read& read = reads[number];
      SmallVector<int, 3> operands;
      for (const int operand : read.operands) operands.push_back(value_of[operand]);
      const int box = read.route && read.route->inside ? read.route->inside->box : 0;
      ValueList& list = lists[read.group];
      value_of[number] =
          read.is_computed ? list.computed(op, read.access, operands, box) : list.loaded(op, read.access);
    }
  }
  std::vector<Task> tasks;
  tasks.reserve(groups.size());
  for (auto group = groups.rbegin(); group != groups.rend(); ++group) {
    for (Store& store : group->task.stores) store.value = value_of[store.value];
    for (const Chain& chain : group->chains)
      group->task.members.insert(group->task.members.end(), chain.links.begin(), chain.links.end());
    tasks.push_back(std::move(group->task));
  }
  return tasks;
}

}  // namespace gpulab::schedule
