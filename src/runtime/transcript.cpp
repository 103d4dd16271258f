#include "runtime/transcript.hpp"

#include "core/host.hpp"
#include "runtime/executor.hpp"
#include "runtime/runtime.hpp"
#include "runtime/submission.hpp"

namespace gpulab {

// Only what a task stores or checks gets a node.
class Transcript::Player {
 public:
  explicit Player(int slot_count) : slots(slot_count) {}

  void play(const WindowRun& run, bool is_first) {
    const Window& window = run.prepared->window;
    capture_.plan = &run.prepared->choose();
    capture_.distances = run.distances;
    capture_.constants = run.constants;
    capture_.nodes.assign(window.ops.size(), nullptr);
    holds_.resize(window.ops.size());
    for (const auto [op, slot, is_last] : run.inputs)
      put(op, is_last ? std::move(slots[slot]) : held(*slots[slot]));
    for (const auto& [op, origin] : run.checks) make(window, op).origin = origin;

    limit_open_checks();
    const Series series(device().stream());
    const RoutineCall* routine = run.routines.data();
    const std::vector<schedule::Task>& tasks = capture_.plan->schedule.tasks;
    for (std::size_t number = 0; number < tasks.size(); ++number) {
      const schedule::Task& task = tasks[number];
      if (!is_first || tasks.size() >= least_tasks_worth_deferring) device().stream().defer();
      if (task.kind == schedule::Task::Kind::routine) {
        if (capture_.nodes[task.root] == nullptr) call(window, task, *routine++);
      } else {
        if (task.kind == schedule::Task::Kind::fill) make(window, task.root);
        for (const schedule::Output& output : task.outputs) make(window, output.op);
        run_task(capture_, window, number);
      }
      for (const int op : task.spent) holds_[op].reset();
    }
    for (const Link& output : run.outputs) slots[output.slot] = std::move(holds_[output.op]);
    holds_.clear();
  }

  std::vector<HeldNode> slots;

 private:
  void put(int op, HeldNode node) {
    capture_.nodes[op] = node.get();
    holds_[op] = std::move(node);
  }

  Node& make(const Window& window, int op) {
    if (capture_.nodes[op] == nullptr) {
      put(op, held(*new Node(NodeKind::scheduled, window.ops[op].type, window.ops[op].count)));
      capture_.nodes[op]->op = window.ops[op].function;
    }
    return *capture_.nodes[op];
  }

  void call(const Window& window, const schedule::Task& task, const RoutineCall& call) {
    SmallVector<Node*, 4> operands;
    for (const int input : window.inputs_of(task.root)) operands.push_back(capture_.nodes[input]);
    const std::shared_ptr<Routine> routine = call.routine->clone();
    for (const auto& [type, count, link] : call.results) {
      HeldNode result = held(*new Node(NodeKind::routine, type, count, {operands.data(), operands.size()}));
      Routine::add_result(routine, *result);
      if (link.slot != nowhere) slots[link.slot] = held(*result);
      if (link.op != nowhere) put(link.op, std::move(result));
    }
    // It may take over the memory of what it is the last to read.
    for (const int op : task.spent) holds_[op].reset();
    run_routine(*capture_.nodes[task.root]);
  }

  Capture capture_;
  std::vector<HeldNode> holds_;  // by op
};

std::vector<Array> Transcript::replay(std::span<const Array* const> inputs) const {
  run_waiting_windows();
  Player player(slots_);
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    require_elements(inputs[input]->node());
    player.slots[input] = held(inputs[input]->node());
  }
  for (const auto& [slot, type, count, elements] : tables_) {
    player.slots[slot] = held(*new Node(NodeKind::stored, type, count));
    Buffer& memory = player.slots[slot]->buffer = Buffer(elements.size());
    if (count > 0) device().upload(memory.data(), elements.data(), elements.size());
  }
  for (const WindowRun& run : runs_) {
    host().poll_interrupt();
    player.play(run, &run == runs_.data());
  }
  std::vector<Array> arrays;
  for (const auto& [slot, value, shape, stays_complex] : results_) {
    const Array array = slot == nowhere ? filled(value, shape) : Array(*player.slots[slot], shape);
    arrays.push_back(stays_complex ? array.as_staying_complex() : array);
  }
  return arrays;
}

}  // namespace gpulab
