#include "runtime/submission.hpp"

#include <algorithm>

#include "runtime/evaluation.hpp"
#include "runtime/executor.hpp"
#include "runtime/retained_memory.hpp"
#include "runtime/runtime.hpp"
#include "runtime/tape.hpp"
#include "runtime/transcript.hpp"

namespace gpulab {
namespace {

// A loop has met all its kernels long before this.
constexpr std::size_t most_waiting_windows = 64;

// Ops that stay pending belong to later windows too.
template <class Action>
void for_each_scheduled(const Capture& capture, Action action) {
  const schedule::Schedule& schedule = capture.plan->schedule;
  std::vector<bool> is_stored(capture.nodes.size());
  for (const schedule::Task& task : schedule.tasks) {
    if (task.kind != schedule::Task::Kind::kernel) is_stored[task.root] = true;
    for (const schedule::Output& output : task.outputs) is_stored[output.op] = true;
  }
  for (int op = 0; op < capture.window.size(); ++op) {
    if (capture.window.ops[op].kind > NodeKind::constant && (is_stored[op] || !schedule.outlives[op]))
      action(op);
  }
}

void leave_waiting(Capture capture) {
  WaitingWindow& made = runtime().waiting_windows.emplace_back(WaitingWindow{std::move(capture), {}});
  const std::vector<Node*>& nodes = made.capture.nodes;
  for_each_scheduled(made.capture, [&](int op) { nodes[op]->kind = NodeKind::scheduled; });
  for (std::size_t op = 0; op < nodes.size(); ++op) {
    if (made.capture.plan->schedule.outlives[op]) made.pins.emplace_back(*nodes[op]);
  }
}

WaitingWindow take_first_waiting() {
  if (TapeMaker* maker = runtime().tape_maker) maker->note_window_end();
  WaitingWindow first = std::move(runtime().waiting_windows.front());
  runtime().waiting_windows.pop_front();
  const Capture& capture = first.capture;
  for_each_scheduled(capture, [&](int op) {
    Node& node = *capture.nodes[op];
    if (node.kind == NodeKind::scheduled) node.kind = capture.window.ops[op].kind;
  });
  return first;
}

void run_windows_down_to(std::size_t most_left) {
  std::deque<WaitingWindow>& waiting_windows = runtime().waiting_windows;
  try {
    while (waiting_windows.size() > most_left ||
           (!waiting_windows.empty() && waiting_windows.front().capture.plan->is_ready()))
      execute(take_first_waiting().capture);
  } catch (...) {
    invalidate_records();
    cancel_waiting_windows();
    throw;
  }
}

// Unheld readers are left to fuse into the held ones, since they can be far larger.
void find_held_readers(const Node& node, const Traversal& traversal, std::vector<Pin>& found) {
  for (const Edge& edge : node.readers) {
    Node& reader = *edge.reader;
    if (!traversal.visit(reader)) continue;
    if (reader.holders > 0) {
      found.emplace_back(reader);
    } else {
      find_held_readers(reader, traversal, found);
    }
  }
}

}  // namespace

void evaluate_readers(Node& node) {
  run_waiting_windows();
  std::vector<Pin> readers;
  find_held_readers(node, Traversal(), readers);
  std::vector<Request> requests;
  for (const Pin& reader : readers) requests.push_back({&*reader});
  submit_under_pressure(requests);
}

void run_waiting_windows() { run_windows_down_to(0); }

void cancel_waiting_windows() {
  // All are unmarked before any lets go of its nodes.
  std::vector<WaitingWindow> taken;
  while (!runtime().waiting_windows.empty()) taken.push_back(take_first_waiting());
}

void submit(std::span<const Request> requests, const SubmitOptions& options) try {
  Runtime& state = runtime();
  if (state.tape_maker != nullptr) state.tape_maker->note_window_end();
  Capture capture = std::move(state.spare_capture);
  capture.take(requests, options);
  state.cutter.has_been_read |= options.is_read;
  if (capture.window.size() > 0) {
    capture.prepared = state.schedules.find(capture.window, capture.distances);
    capture.plan = &capture.prepared->choose();
    if (state.transcriber != nullptr) state.transcriber->note_submitted(capture);
    if (state.waiting_windows.empty() && (options.is_read || capture.plan->is_ready())) {
      execute(capture);
    } else {
      leave_waiting(std::exchange(capture, {}));
    }
  }
  state.spare_capture = std::move(capture);
  run_windows_down_to(options.is_read ? 0 : most_waiting_windows);
} catch (...) {
  invalidate_records();
  throw;
}

void submit_under_pressure(std::span<const Request> requests, SubmitOptions options) {
  try {
    submit(requests, options);
  } catch (const OutOfMemory&) {
    release_all_retained_memory();
    options.is_memory_short = true;
    // The work since then may have run a request's last reader, and given its memory to that one.
    std::vector<Request> wanted(requests.begin(), requests.end());
    std::erase_if(wanted, [](const Request& request) { return !request.node->is_wanted(); });
    submit(wanted, options);
  }
}

}  // namespace gpulab
