#include "runtime/executor.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/purposes.hpp"
#include "runtime/readback.hpp"
#include "runtime/routine.hpp"
#include "runtime/runtime.hpp"
#include "runtime/transcript.hpp"
#include "trace/counters.hpp"

namespace gpulab {
namespace {

using schedule::Task;

// A kernel starts at the end where the last one stopped, whose data the cache still holds. No value depends
// on it.
bool next_goes_backwards() {
  std::int64_t& last_backwards = runtime().last_backwards;
  const bool backwards = last_backwards != counters().launches;
  if (backwards) last_backwards = counters().launches + 1;
  return backwards;
}

class KernelRun {
 public:
  KernelRun(const Capture& capture, const Task& task, const PreparedKernel& prepared)
      : capture_(capture), task_(task), prepared_(prepared) {}

  // All that can fail comes before the launch, which may overwrite an input.
  void run() {
    LaunchRequest request{&prepared_.kernel->compiled(), prepared_.shape};
    for (const schedule::Output& output : task_.outputs) {
      const bool is_read_back = output.op == capture_.window.awaited;
      memory_.push_back(output.donor >= 0 ? Buffer()
                        : is_read_back    ? readback_buffer()
                                          : Buffer(node(output.op).bytes()));
    }
    scratch_ = Buffer(prepared_.lowered.geometry.scratch_bytes);
    if (!task_.checks.empty()) first_word_ = reserve_signal_words(task_.checks.size());
    for (std::size_t number = 0; number < memory_.size(); ++number) {
      const schedule::Output& output = task_.outputs[number];
      if (output.base >= 0 && output.donor < 0)
        device().copy(memory_[number].data(), node(output.base).buffer.data(), node(output.base).bytes());
    }
    const codegen::ParameterLayout& parameters = prepared_.lowered.parameters;
    std::byte* const bytes = request.add(parameters.bytes.data(), parameters.bytes.size());
    for (std::size_t late = 0; late < parameters.late_fields.size(); ++late)
      fill(bytes, parameters.late_fields[late], prepared_.outputs[late]);
    device().launch(std::move(request));
    store_outputs();
  }

 private:
  Node& node(int op) const { return *capture_.nodes[op]; }

  void fill(std::byte* bytes, const codegen::LateField& late, int output) const {
    const auto put_pointer = [&](const void* pointer) {
      std::memcpy(bytes + late.at, static_cast<const void*>(&pointer), sizeof pointer);
    };
    const auto put_index = [&](std::int64_t index) { std::memcpy(bytes + late.at, &index, late.bytes); };
    const std::int64_t offset =
        late.offset.value + (late.offset.drift == no_drift ? 0 : capture_.distances[late.offset.drift]);
    switch (late.kind) {
      case codegen::LateField::Kind::address: {
        const int owner = output < 0 ? late.op : task_.outputs[output].donor;
        const Buffer& memory = owner >= 0 ? node(owner).buffer : memory_[output];
        return put_index(reinterpret_cast<std::intptr_t>(memory.data()) + offset * late.scale);
      }
      case codegen::LateField::Kind::constant:
        std::memcpy(bytes + late.at, capture_.constants[late.op].data(), late.bytes);
        return;
      case codegen::LateField::Kind::index: return put_index(offset);
      case codegen::LateField::Kind::flags:
        return put_pointer(device().signal_words().on_device + first_word_);
      case codegen::LateField::Kind::scratch: return put_pointer(scratch_.data());
      case codegen::LateField::Kind::direction: return put_index(next_goes_backwards() ? 1 : 0);
    }
  }

  Taint taint_of(const schedule::Output& output) const {
    TaintMaker maker;
    for (const auto [op, keeps_nan] : output.sources) maker.add(node(op).taint, keeps_nan);
    for (const auto [check, keeps_nan] : output.checks) {
      const Node& checked = node(task_.checks[check]);
      maker.add(Flag{first_word_ + check, checked.op, checked.origin.line_id, keeps_nan});
    }
    return maker.make();
  }

  // Storing destroys nodes, so it comes last.
  void store_outputs() {
    SmallVector<Taint, 4> taints;
    SmallVector<Pin, 4> pins;
    for (std::size_t number = 0; number < memory_.size(); ++number) {
      taints.push_back(taint_of(task_.outputs[number]));
      pins.emplace_back(node(task_.outputs[number].op));
      if (const int donor = task_.outputs[number].donor; donor >= 0) memory_[number] = node(donor).lose();
    }
    for (std::size_t number = 0; number < memory_.size(); ++number)
      pins[number]->store(std::move(memory_[number]), std::move(taints[number]));
  }

  const Capture& capture_;
  const Task& task_;
  const PreparedKernel& prepared_;
  SmallVector<Buffer, 4> memory_;
  Buffer scratch_;
  std::size_t first_word_ = 0;
};

void run_own_fill(const Capture& capture, const Window& window, int op) {
  Node& node = *capture.nodes[op];
  Buffer memory(node.bytes());
  node.op->fill(memory.data(), node.count, capture.constants[window.input(op, 1)],
                capture.constants[window.input(op, 2)]);
  node.store(std::move(memory), {});
}

}  // namespace

void run_task(const Capture& capture, const Window& window, std::size_t number) {
  const Task& task = capture.plan->schedule.tasks[number];
  if (task.kind == Task::Kind::fill) return run_own_fill(capture, window, task.root);
  KernelRun(capture, task, capture.plan->kernels[number]).run();
}

void execute(const Capture& capture) {
  if (Transcriber* transcriber = runtime().transcriber) transcriber->note_window(capture);
  const Plan& plan = *capture.plan;
  const std::vector<Task>& tasks = plan.schedule.tasks;
  const bool defers = !capture.options.is_read || tasks.size() >= least_tasks_worth_deferring;
  limit_open_checks();
  // One can lose its last reader here, as a slice does that is also read in place as a table.
  SmallVector<Pin, 8> survivors;
  for (const schedule::Survivor& survivor : plan.schedule.survivors)
    survivors.emplace_back(*capture.nodes[survivor.op]);
  const Series series(device().stream());
  for (std::size_t number = 0; number < tasks.size(); ++number) {
    const Task& task = tasks[number];
    if (defers) device().stream().defer();
    const trace::PurposeScope purpose([&] { return purpose_of(capture, number); });
    task.kind == Task::Kind::routine ? run_routine(*capture.nodes[task.root])
                                     : run_task(capture, capture.window, number);
  }
  for (const auto [op, is_covered, uses] : plan.schedule.survivors) {
    Node& node = *capture.nodes[op];
    node.is_covered |= is_covered;
    node.uses = static_cast<std::uint8_t>(std::min(node.uses + uses, many_uses));
  }
}

}  // namespace gpulab
