#include "schedule/lifetimes.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace gpulab::schedule {
namespace {

constexpr int never = std::numeric_limits<int>::max();

bool keeps_nan(const Window& window, int op, std::size_t input) {
  const Op& own = window.ops[op];
  if (!is_float(own.type) || own.variant == Variant::positions) return false;
  if (own.kind == NodeKind::table_read) return own.function == nullptr && input == 1;
  const ScalarOp* function = own.reducer != nullptr ? own.reducer->fold : own.function;
  return function != nullptr ? function->keeps_nan : own.kind != NodeKind::reduction;
}

class Lifetimes {
 public:
  Lifetimes(const Window& window, Schedule& schedule)
      : window_(window), stored_in_(window.ops.size(), never), last_use_(window.ops.size(), -1) {
    for (int number = 0; number < std::ssize(schedule.tasks); ++number)
      list_outputs(schedule.tasks[number], number);
    // An op lives until all that were recorded from it are stored, whether or not their kernels read it.
    for (int op = window.size() - 1; op >= 0; --op) {
      if (window.ops[op].kind == NodeKind::stored) stored_in_[op] = -1;
      if (schedule.outlives[op]) last_use_[op] = never;
      const int end = stored_in_[op] != never ? stored_in_[op] : last_use_[op];
      for (const int input : window.inputs_of(op)) last_use_[input] = std::max(last_use_[input], end);
      if (stored_in_[op] != never && last_use_[op] != never && last_use_[op] > stored_in_[op])
        schedule.tasks[last_use_[op]].spent.push_back(op);
    }
    for (int number = 0; number < std::ssize(schedule.tasks); ++number) {
      Task& task = schedule.tasks[number];
      // Bases come first, since those that are not taken over must be copied.
      for (Output& output : task.outputs) {
        if (const int base = std::exchange(output.donor, -1); base >= 0 && is_spare(task, number, base))
          output.donor = base;
      }
      for (Output& output : task.outputs) {
        if (output.base < 0 && output.op != window.awaited)
          output.donor = find_donor(task, number, output.op);
        find_dependences(task, number, output);
      }
    }
  }

 private:
  void list_outputs(Task& task, int number) {
    task.spent.clear();
    if (task.kind != Task::Kind::kernel) stored_in_[task.root] = number;
    for (const Store& store : task.stores) {
      stored_in_[store.op] = number;
      if (std::ranges::count(task.outputs, store.op, &Output::op) == 0) task.outputs.push_back({store.op});
    }
    std::ranges::sort(task.outputs, {}, &Output::op);
    for (const Value& value : task.values) {
      const bool is_checked = value.form == Form::apply && window_.ops[value.op].is_checked();
      if (is_checked && std::ranges::count(task.checks, value.op) == 0) task.checks.push_back(value.op);
    }
  }

  // Whether the task is the op's last reader, and reads it only by loads.
  bool is_spare(const Task& task, int number, int op) const {
    const auto is_table_of = [&](const Value& value) {
      return (value.form == Form::table_read || value.form == Form::apply) &&
             std::ranges::count(window_.tables_of(value.op), op) > 0;
    };
    return last_use_[op] == number && std::ranges::count(task.outputs, op, &Output::donor) == 0 &&
           std::ranges::none_of(task.values, is_table_of);
  }

  // A thread loads before it stores, so it may overwrite the very elements that it read.
  int find_donor(const Task& task, int number, int op) const {
    const auto is_of_op = [&](const Store& store) { return store.op == op; };
    if (task.patch || task.values[std::ranges::find_if(task.stores, is_of_op)->value].form == Form::result)
      return -1;
    const auto is_safe = [&](const Value& load) {
      return std::ranges::any_of(task.stores, [&](const Store& store) {
        return is_of_op(store) && task.space.agrees(load.access, store.position);
      });
    };
    for (const Value& candidate : task.values) {
      const Op& input = window_.ops[candidate.op];
      if (candidate.form != Form::load || input.count != window_.ops[op].count ||
          input.bytes() != window_.ops[op].bytes())
        continue;
      const auto allows = [&](const Value& value) {
        return value.form != Form::load || value.op != candidate.op || is_safe(value);
      };
      if (is_spare(task, number, candidate.op) && std::ranges::all_of(task.values, allows))
        return candidate.op;
    }
    return -1;
  }

  void find_dependences(const Task& task, int number, Output& output) {
    enum Reach : std::uint8_t { unmet, keeps, loses };
    reached_.assign(output.op + 1, unmet);
    reached_.back() = keeps;
    for (int op = output.op; op >= 0; --op) {
      if (reached_[op] == unmet) continue;
      const bool is_kept = reached_[op] == keeps;
      if (op != output.op && stored_in_[op] < number) {
        // A constant has no faults, and may be gone: its readers do not keep it once it is stored.
        if (window_.ops[op].kind != NodeKind::constant) output.sources.push_back({op, is_kept});
        continue;
      }
      if (const auto check = std::ranges::find(task.checks, op); check != task.checks.end()) {
        const auto flag = static_cast<int>(check - task.checks.begin());
        output.checks.push_back({flag, is_kept && keeps_nan(window_, op, 0)});
      }
      const std::span<const int> inputs = window_.inputs_of(op);
      for (std::size_t input = 0; input < inputs.size(); ++input) {
        const std::uint8_t way = is_kept && keeps_nan(window_, op, input) ? keeps : loses;
        reached_[inputs[input]] = std::max(reached_[inputs[input]], way);
      }
    }
    // The oldest fault is the one to name.
    std::ranges::reverse(output.sources);
    std::ranges::reverse(output.checks);
  }

  const Window& window_;
  std::vector<int> stored_in_;  // by op, the number of a task
  std::vector<int> last_use_;
  std::vector<std::uint8_t> reached_;
};

}  // namespace

void assign_memory(const Window& window, Schedule& schedule) { const Lifetimes lifetimes(window, schedule); }

}  // namespace gpulab::schedule
