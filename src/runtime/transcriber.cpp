// Makes a Transcript from the windows that run while a Transcriber lives.
#include <algorithm>

#include "runtime/runtime.hpp"
#include "runtime/submission.hpp"
#include "runtime/transcript.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_bytes = std::size_t{32} << 20;
constexpr std::size_t bytes_per_op = 32;
constexpr std::size_t bytes_per_scheduled_op = 512;

}  // namespace

Transcriber::Transcriber(std::span<const Array* const> inputs) {
  run_waiting_windows();
  for (const Array* input : inputs) {
    new_slot(input->node());
    inputs_.push_back(held(input->node()));
  }
  // Older work stays out of the windows to come.
  Runtime& state = runtime();
  state.older.splice(state.older.end(), state.recent);
  state.cutter.restart();
  state.transcriber = this;
}

Transcriber::~Transcriber() { invalidate(); }

void Transcriber::invalidate() {
  if (runtime().transcriber == this) runtime().transcriber = nullptr;
}

void Transcriber::count(std::size_t bytes) {
  if ((made_.bytes_ += bytes) > most_bytes) invalidate();
}

// What is neither an input nor a window's result came from the host.
int Transcriber::slot_of_stored(Node& node) {
  if (const auto found = slots_.find(&node); found != slots_.end()) return found->second;
  count(node.bytes());
  if (runtime().transcriber != this) return Transcript::nowhere;
  tables_.push_back(held(node));
  return new_slot(node);
}

void Transcriber::note_made(const Node& node, std::span<Node* const> operands) {
  slots_.erase(&node);
  for (Node* operand : operands) {
    if (operand->kind == NodeKind::stored) slot_of_stored(*operand);
  }
}

void Transcriber::note_submitted(const Capture& capture) {
  tasks_ += capture.plan->schedule.tasks.size();
  if (capture.options.is_memory_short) invalidate();
}

void Transcriber::note_window(const Capture& capture) {
  const Window& window = capture.window;
  const schedule::Schedule& schedule = capture.plan->schedule;
  const auto recent = std::span(made_.runs_).last(std::min<std::size_t>(made_.runs_.size(), 16));
  const bool is_familiar = std::ranges::count(recent, capture.prepared, &Transcript::WindowRun::prepared) > 0;
  count(window.ops.size() * (is_familiar ? bytes_per_op : bytes_per_scheduled_op));
  auto& run =
      made_.runs_.emplace_back(Transcript::WindowRun{capture.prepared, capture.distances, capture.constants});
  window_nodes_ = capture.nodes;
  for (int op = 0; op < window.size(); ++op) {
    const Node& node = *capture.nodes[op];
    if (window.ops[op].is_checked()) run.checks.emplace_back(op, node.origin);
    if (window.ops[op].kind != NodeKind::stored) continue;
    const auto found = slots_.find(&node);
    if (found == slots_.end()) return invalidate();
    run.inputs.push_back({op, found->second});
  }
  const auto note_output = [&](int op) {
    if (schedule.outlives[op]) run.outputs.push_back({op, new_slot(*capture.nodes[op])});
  };
  for (const schedule::Task& task : schedule.tasks) {
    if (task.kind == schedule::Task::Kind::fill) note_output(task.root);
    for (const schedule::Output& output : task.outputs) note_output(output.op);
  }
}

void Transcriber::note_routine(const Routine& routine, std::span<Node* const> results) {
  Transcript::RoutineCall call{routine.clone(), {}};
  if (!call.routine) return invalidate();
  for (const Node* node : results) {
    Transcript::RoutineResult& result = call.results.emplace_back();
    if (node == nullptr) continue;
    const auto found = std::ranges::find(window_nodes_, node);
    const int op =
        found == window_nodes_.end() ? Transcript::nowhere : static_cast<int>(found - window_nodes_.begin());
    result = {node->type, node->count, {op, new_slot(*node)}};
  }
  made_.runs_.back().routines.push_back(std::move(call));
}

// A slot is emptied by its last reader, and one with no reader is never filled.
void Transcriber::end_lives() {
  std::vector<bool> is_read(made_.slots_);
  for (const Transcript::Result& result : made_.results_) {
    if (result.slot != Transcript::nowhere) is_read[result.slot] = true;
  }
  for (auto run = made_.runs_.rbegin(); run != made_.runs_.rend(); ++run) {
    std::erase_if(run->outputs, [&](const Transcript::Link& output) { return !is_read[output.slot]; });
    for (Transcript::RoutineCall& call : run->routines) {
      for (auto& [type, count, link] : call.results) {
        if (link.slot != Transcript::nowhere && !is_read[link.slot]) link.slot = Transcript::nowhere;
      }
    }
    for (Transcript::Link& input : run->inputs) {
      input.is_last = !is_read[input.slot];
      is_read[input.slot] = true;
    }
  }
}

bool Transcriber::is_long() const {
  constexpr std::size_t least_tasks = 4;
  return tasks_ >= least_tasks;
}

std::optional<Transcript> Transcriber::finish(std::span<const Array> results) {
  if (runtime().transcriber != this) return std::nullopt;
  std::vector<Request> requests;
  for (const Array& result : results) {
    Node& node = result.node();
    if (node.kind > NodeKind::constant)
      requests.push_back({&node, node.kind == NodeKind::view ? Demand::now : Demand::soon});
  }
  try {
    submit(requests, {.is_read = false});
    run_waiting_windows();
  } catch (const OutOfMemory&) {
    return std::nullopt;  // Whoever reads what did not fit gets the error.
  }
  runtime().cutter.restart();
  for (const Array& result : results) {
    Node& node = result.node();
    if (node.kind > NodeKind::constant) return std::nullopt;
    made_.results_.push_back({node.kind == NodeKind::constant ? Transcript::nowhere : slot_of_stored(node),
                              node.value, result.shape(), result.stays_complex()});
  }
  if (runtime().transcriber != this) return std::nullopt;
  invalidate();
  end_lives();
  for (const HeldNode& node : tables_) {
    std::vector<std::byte> elements(node->bytes());
    if (node->count > 0) device().download(elements.data(), node->buffer.data(), elements.size());
    made_.tables_.push_back({slots_[node.get()], node->type, node->count, std::move(elements)});
  }
  return std::move(made_);
}

}  // namespace gpulab
