// Merges kernels that follow each other over one grid, each reading its neighbours' results from the last,
// into one kernel of several stages. The grid counts as periodic, so that a wrapped subscript is a short
// shift too; a stencil that does not wrap never uses what comes round the edge.
//
// Only grids of two dimensions are merged: in three, a patch that fits on the chip would be mostly halo.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

#include "schedule/lifetimes.hpp"
#include "schedule/values.hpp"

namespace gpulab::schedule {
namespace {

// A smaller grid has too few patches to keep the device busy.
constexpr std::int64_t least_points_per_multiprocessor = 1024;
constexpr std::int64_t least_extent = 2 * Patch::width;

constexpr int farthest_shift = 4;
constexpr int widest_halo = 8;  // both sides together
constexpr std::size_t most_values = 224;

// For each point: what registers hold from stage to stage, and what of that goes through shared memory.
constexpr std::size_t most_kept_bytes = 32;
constexpr std::size_t most_published_bytes = 16;

using Shift = std::array<int, 2>;

bool can_be_stage(const Window& window, const Task& task) {
  const auto is_local = [&](const Value& value) {
    const Op& op = window.ops[value.op];
    return value.form != Form::table_read && value.form != Form::fold &&
           (value.form != Form::apply || (!op.is_call() && op.function->cost != Cost::loop));
  };
  const auto is_whole = [&](const Store& store) { return window.ops[store.op].count == task.space.volume(); };
  return task.kind == Task::Kind::kernel && !task.order && task.space.axes.size() <= 2 &&
         std::ranges::all_of(task.values, is_local) && std::ranges::all_of(task.stores, is_whole);
}

class Stencil {
 public:
  Stencil(const Window& window, const Extents& grid) : window_(window), grid_(grid), list_(window, task) {
    task.space = Space(grid);
    centre_ = task.space.add(Position{{}, {1, grid[0]}});
  }

  // False if the task does not fit the grid, and then this is of no further use.
  bool append(const Task& next) {
    Space space = next.space;
    if (space.axes.size() == 1) space.split(0, grid_[0]);
    if (!std::ranges::equal(space.axes, grid_, {}, &LoopAxis::extent)) return false;
    std::vector<int> numbers;
    for (Value value : next.values) {
      for (int& operand : value.operands) operand = numbers[operand];
      value.access = {task.space.add(space.positions[value.access.position]),
                      task.space.add(space.boxes[value.access.box])};
      value.box = task.space.add(space.boxes[value.box]);
      const std::optional<Shift> shift = value.form == Form::load ? shift_of(value) : std::nullopt;
      if (value.form == Form::load && !shift && computed_.contains(value.op)) return false;
      numbers.push_back(shift ? neighbour(value.op, *shift) : list_.add(std::move(value)));
    }
    for (const Store& store : next.stores) {
      if (task.space.add(space.positions[store.position]) != centre_) return false;
      computed_[store.op] = numbers[store.value];
      task.values[numbers[store.value]].is_kept = true;
      task.stores.push_back({numbers[store.value], store.op, centre_});
    }
    task.members.insert(task.members.end(), next.members.begin(), next.members.end());
    task.root = next.root;
    task.reason = next.reason;
    return task.values.size() <= most_values;
  }

  // Empty if the task, with the stores that it has now, is too much for the chip.
  std::optional<Patch> patch_for(const Task& merged) const {
    Patch patch;
    std::vector<Patch> halos(merged.values.size());
    for (std::size_t number = 0; number < halos.size(); ++number) {
      const Value& value = merged.values[number];
      for (int axis = 0; axis < 2; ++axis) {
        Patch& own = halos[number];
        for (const int operand : value.operands) {
          own.before[axis] = std::max(own.before[axis], halos[operand].before[axis] - value.shift[axis]);
          own.after[axis] = std::max(own.after[axis], halos[operand].after[axis] + value.shift[axis]);
        }
        patch.before[axis] = std::max(patch.before[axis], own.before[axis]);
        patch.after[axis] = std::max(patch.after[axis], own.after[axis]);
        if (patch.before[axis] + patch.after[axis] > widest_halo) return std::nullopt;
      }
    }
    const auto [kept, published] = bytes_on_chip(merged);
    if (kept > most_kept_bytes || published > most_published_bytes) return std::nullopt;
    return patch;
  }

  Task task;

 private:
  // Where a load reads the grid's own points, moved a little.
  std::optional<Shift> shift_of(const Value& load) const {
    const Position& position = task.space.positions[load.access.position];
    const Box& box = task.space.boxes[load.access.box];
    const std::int64_t first = task.space.first_element(load.access);
    if (window_.ops[load.op].count != task.space.volume() || position.offset.drift != no_drift || first < 0)
      return std::nullopt;
    const std::array corner = {first % grid_[0], first / grid_[0]};
    Shift shift{};
    for (int axis = 0; axis < 2; ++axis) {
      const bool follows = box[axis].length() == 1 || position.strides[axis] == (axis == 0 ? 1 : grid_[0]);
      std::int64_t distance = corner[axis] - box[axis].low;
      if (2 * std::abs(distance) > grid_[axis]) distance -= distance < 0 ? -grid_[axis] : grid_[axis];
      if (!follows || corner[axis] + box[axis].length() > grid_[axis] || std::abs(distance) > farthest_shift)
        return std::nullopt;
      shift[axis] = static_cast<int>(distance);
    }
    return shift;
  }

  int neighbour(int op, Shift shift) {
    const auto known = computed_.find(op);
    const int own = known != computed_.end() ? known->second : list_.loaded(op, {centre_});
    task.values[own].is_kept = true;
    return shift == Shift{}
               ? own
               : list_.add({.form = Form::neighbour, .op = op, .operands = {own}, .shift = shift});
  }

  // The most that is kept, and published in shared memory, at the end of any stage.
  std::pair<std::size_t, std::size_t> bytes_on_chip(const Task& merged) const {
    const std::vector<Value>& values = merged.values;
    const int last = std::ranges::max_element(values, {}, &Value::stage)->stage;
    std::vector<int> used(values.size(), 0);
    std::vector<int> shared(values.size(), 0);
    for (const Store& store : merged.stores) used[store.value] = last;
    for (std::size_t number = values.size(); number-- > 0;) {
      const Value& value = values[number];
      const int stage = value.is_kept ? value.stage : std::max(value.stage, used[number]);
      for (const int operand : value.operands) {
        used[operand] = std::max(used[operand], stage);
        if (value.form == Form::neighbour) shared[operand] = std::max(shared[operand], stage);
      }
    }
    std::pair<std::size_t, std::size_t> most;
    for (int stage = 0; stage < last; ++stage) {
      std::size_t kept = 0;
      std::size_t published = 0;
      for (std::size_t number = 0; number < values.size(); ++number) {
        if (!values[number].is_kept || values[number].stage > stage) continue;
        const std::size_t bytes = std::max<std::size_t>(size_of(window_.ops[values[number].op].type), 4);
        kept += used[number] > stage ? bytes : 0;
        published += shared[number] > stage ? bytes : 0;
      }
      most = {std::max(most.first, kept), std::max(most.second, published)};
    }
    return most;
  }

  const Window& window_;
  Extents grid_;
  ValueList list_;
  int centre_ = 0;
  std::map<int, int> computed_;  // by op, its value
};

// By op, the last task that needs it in memory.
std::vector<std::size_t> last_readers(const Window& window, const Schedule& schedule) {
  std::vector<std::size_t> last(window.ops.size(), 0);
  for (std::size_t number = 0; number < schedule.tasks.size(); ++number) {
    const Task& task = schedule.tasks[number];
    for (const int input :
         task.kind == Task::Kind::routine ? window.inputs_of(task.root) : std::span<const int>())
      last[input] = number;
    for (const Output& output : task.outputs) {
      for (const Dependence& source : output.sources) last[source.number] = number;
    }
  }
  for (int op = 0; op < window.size(); ++op) {
    if (schedule.outlives[op] || window.ops[op].kind == NodeKind::constant) last[op] = schedule.tasks.size();
  }
  return last;
}

// The longest run of tasks from `first` that makes one kernel, and that kernel.
std::pair<std::size_t, Task> longest_run(const Window& window, const Card& card, const Schedule& plain,
                                         std::size_t first, const std::vector<std::size_t>& last_reader) {
  std::pair<std::size_t, Task> best{1, plain.tasks[first]};
  const auto rest = std::span(plain.tasks).subspan(first);
  const auto run = rest.first(
      std::ranges::find_if_not(rest, std::bind_front(can_be_stage, std::cref(window))) - rest.begin());
  const auto shaped = std::ranges::find_if(run, [](const Task& task) { return task.space.axes.size() == 2; });
  if (shaped == run.end()) return best;
  const Extents grid = {shaped->space.axes[0].extent, shaped->space.axes[1].extent};
  if (std::min(grid[0], grid[1]) < least_extent || grid[0] * grid[1] > max_narrow_count ||
      grid[0] * grid[1] < card.multiprocessors * least_points_per_multiprocessor)
    return best;
  Stencil stencil(window, grid);
  for (std::size_t count = 1; count <= run.size() && stencil.append(run[count - 1]); ++count) {
    Task merged = stencil.task;
    const auto saved = std::erase_if(
        merged.stores, [&](const Store& store) { return last_reader[store.op] < first + count; });
    merged.patch = stencil.patch_for(merged);
    if (!merged.patch) break;
    const bool has_stages = std::ranges::count(merged.values, Form::neighbour, &Value::form) > 0;
    if (saved > 0 && has_stages) best = {count, std::move(merged)};
  }
  return best;
}

}  // namespace

std::optional<Schedule> stencil_schedule(const Window& window, const Card& card, const Schedule& plain) {
  const auto is_large = [&](const Task& task) {
    return task.space.volume() >= card.multiprocessors * least_points_per_multiprocessor;
  };
  if (window.is_memory_short || std::ranges::count_if(plain.tasks, is_large) < 2) return std::nullopt;
  const std::vector<std::size_t> last_reader = last_readers(window, plain);
  Schedule merged{{}, plain.survivors, plain.outlives};
  for (std::size_t first = 0; first < plain.tasks.size();) {
    auto [count, task] = longest_run(window, card, plain, first, last_reader);
    first += count;
    task.checks.clear();
    std::erase_if(task.outputs, [](const Output& output) { return output.base < 0; });
    for (Output& output : task.outputs) output = {output.op, output.base, output.donor};
    merged.tasks.push_back(std::move(task));
  }
  if (merged.tasks.size() == plain.tasks.size()) return std::nullopt;
  assign_memory(window, merged);
  return merged;
}

}  // namespace gpulab::schedule
