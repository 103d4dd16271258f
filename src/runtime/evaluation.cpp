#include "runtime/evaluation.hpp"

#include <algorithm>
#include <exception>

#include "core/host.hpp"
#include "runtime/retained_memory.hpp"
#include "runtime/runtime.hpp"
#include "runtime/submission.hpp"
#include "runtime/tape.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_requests_in_window = 256;

bool needs_computing(const Node& node) {
  const bool costs_nothing = node.kind == NodeKind::constant && node.count == 1;
  return node.holders > 0 && node.is_pending() && !node.is_covered && !costs_nothing;
}

// One array that does not fit in memory must not keep the others from being computed.
void compute_each(std::span<const Pin> nodes, std::exception_ptr& shortage) {
  SmallVector<Request, 16> requests;
  for (const Pin& node : nodes) {
    if (needs_computing(*node)) requests.push_back({&*node, Demand::checked});
  }
  host().poll_interrupt();
  try {
    submit_under_pressure({requests.data(), requests.size()});
  } catch (const OutOfMemory&) {
    if (nodes.size() == 1) shortage = std::current_exception();
    for (std::size_t one = 0; nodes.size() > 1 && one < nodes.size(); ++one)
      compute_each(nodes.subspan(one, 1), shortage);
  }
}

}  // namespace

Buffer allocate_under_pressure(std::size_t bytes) {
  try {
    return Buffer(bytes);
  } catch (const OutOfMemory&) {
    release_all_retained_memory();
    return Buffer(bytes);
  }
}

void add_cache_dropper(void (*drop)()) { runtime().cache_droppers.push_back(drop); }

void drop_kept_arrays() {
  for (const auto drop : runtime().cache_droppers) drop();
}

void evaluate(const Array& array) { evaluate({&array, 1}); }

void evaluate(std::span<const Array> arrays) {
  note_read();
  run_waiting_launches();
  SmallVector<Request> requests;
  for (const Array& array : arrays) {
    require_elements(array.node());
    if (array.node().is_pending()) requests.push_back({&array.node()});
  }
  if (!requests.empty()) submit_under_pressure({requests.data(), requests.size()});
}

void send_started_work() {
  if (!has_device_started()) return;
  run_waiting_windows();
  device().stream().drain();
}

void evaluate_all_and_wait() {
  note_read();
  Runtime& state = runtime();
  run_waiting_launches();
  std::vector<Pin> held;
  for (IntrusiveList<Node>* nodes : {&state.older, &state.recent}) {
    for (Node& node : *nodes) {
      if (needs_computing(node)) held.emplace_back(node);
    }
  }
  // Newest first, so that intermediates fuse into their results.
  std::ranges::reverse(held);
  std::exception_ptr shortage;
  for (std::size_t first = 0; first < held.size(); first += most_requests_in_window)
    compute_each(std::span(held).subspan(first, std::min(most_requests_in_window, held.size() - first)),
                 shortage);
  finish_launches();
  run_waiting_windows();
  ++state.waits;
  state.cutter.restart();
  settle_faults();
  if (shortage) std::rethrow_exception(shortage);
}

void reset_arrays() {
  Runtime& state = runtime();
  run_waiting_launches();
  state.launches.clear();
  cancel_waiting_windows();
  device().stream().discard();
  drop_kept_arrays();
  settle_faults();
  for (IntrusiveList<Node>* nodes : {&state.recent, &state.older, &state.stored}) {
    while (!nodes->empty()) Pin(nodes->back())->lose();
  }
  state.schedules.clear();
  ++state.resets;
  state.cutter.restart();
  device().drop_caches();
}

}  // namespace gpulab
