#include "runtime/window_cutter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/retained_memory.hpp"
#include "runtime/runtime.hpp"
#include "runtime/submission.hpp"
#include "runtime/tape.hpp"

namespace gpulab {
namespace {

// In operations other than views. A window of element-wise work is one kernel, whose compile time this
// bounds.
constexpr std::size_t window_work = 128;
constexpr std::size_t early_window_work = 28;

// Work on arrays of this size takes the device longer than it takes the program to record.
constexpr std::size_t large_bytes = std::size_t{4} << 20;

// A stencil runs this many steps in one pass over memory.
constexpr std::size_t steps_together = 4;
constexpr std::ptrdiff_t least_stencil_views = 3;

// In operations.
constexpr std::size_t between_looks = 8;
constexpr std::size_t proof_of_loop = 96;
constexpr std::size_t longest_history = 1024;
constexpr std::size_t least_pending = 24;
constexpr std::size_t most_pending = 4096;

}  // namespace

void note_recorded(Node& node) {
  if (!node.is_pending()) return;
  WindowCutter& cutter = runtime().cutter;
  if (cutter.pauses > 0) return invalidate_records();
  if (TapeMaker* maker = runtime().tape_maker) [[unlikely]]
    maker->note(node);
  cutter.note(node);
  release_retained_memory();
}

CuttingPause::CuttingPause() { ++runtime().cutter.pauses; }
CuttingPause::~CuttingPause() { --runtime().cutter.pauses; }

void WindowCutter::note(const Node& node) {
  if (has_been_read) [[unlikely]]
    start_after_read(node.serial - 1);
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  const std::uint64_t own = reinterpret_cast<std::uintptr_t>(node.op) + static_cast<std::uint64_t>(node.kind);
  // Sizes are left out, since a loop whose arrays grow or shrink needs the same kernels all along.
  const std::uint64_t signature =
      (own * mixer + static_cast<std::uint64_t>(node.type) + 16 * node.layout.axes().size()) * mixer;
  history_.push_back({node.serial, static_cast<std::uint32_t>(signature >> 32), node.kind != NodeKind::view,
                      node.bytes() >= large_bytes});
  if (history_.size() >= next_look_) [[unlikely]]
    look_for_end();
}

// A loop that reads at every turn may still have variables that it never reads. Their windows end at a read
// too.
void WindowCutter::start_after_read(std::uint64_t serial) {
  restart();
  if (serial > marked_read_ + window_work) end_window_at(std::exchange(marked_read_, serial));
}

void WindowCutter::restart() {
  has_been_read = false;
  history_.clear();
  next_look_ = least_pending;
  period_ = 0;
  is_first_ = true;
}

bool WindowCutter::repeats(std::size_t period, std::size_t length) const {
  const auto is_alike = [](const Step& one, const Step& other) { return one.signature == other.signature; };
  const auto last = history_.rbegin();
  return std::equal(last + static_cast<std::ptrdiff_t>(period), last + static_cast<std::ptrdiff_t>(length),
                    last, is_alike);
}

// 0 if there is none.
std::size_t WindowCutter::find_period() const {
  const std::size_t count = history_.size();
  if (period_ > 0 && repeats(period_, count)) return period_;
  for (std::size_t period = 1; 2 * period <= count; ++period) {
    if (repeats(period, std::max(2 * period, std::min(count * 3 / 4, proof_of_loop)))) return period;
  }
  return 0;
}

void WindowCutter::look_for_end() {
  const std::size_t count = history_.size();
  const std::size_t period = find_period();
  if (period == 0) {
    period_ = 0;
    next_look_ = count + between_looks;
    if (count >= longest_history) end_window(narrowest_end(count / 4, count * 3 / 4, false));
    return;
  }
  const auto body = std::span(history_).last(period);
  const auto work = std::max<std::size_t>(std::ranges::count_if(body, &Step::is_work), (period + 3) / 4);
  const auto length_for = [&](std::size_t steps) {
    return (steps >= steps_together ? steps / steps_together * steps_together
                                    : std::max<std::size_t>(steps, 1)) *
           period;
  };
  const bool is_early = is_first_ && std::ranges::any_of(body, &Step::is_large);
  // A stencil gains nothing from a longer window, and the device would wait for it.
  const bool is_stencil = std::ranges::count_if(body, [](const Step& step) {
                            return step.is_large && !step.is_work;
                          }) >= least_stencil_views;
  const std::size_t steps = std::min(window_work / work, is_stencil ? steps_together : window_work);
  next_look_ = length_for(is_early ? std::min((early_window_work + work - 1) / work, steps) : steps) + period;
  if (count < next_look_) {
    if (period != period_) next_look_ = std::min(next_look_, count + proof_of_loop);
    return;
  }
  const std::size_t length =
      period == period_ ? count - period : narrowest_end(count - 2 * period + 1, count - period, true);
  period_ = period;
  next_look_ = length_for(steps) + period;
  end_window(length);
}

// The length, from `first` to `last`, at which the window would leave the fewest bytes for later work to
// read. Ties go by the operation, so that a program too long to be seen repeating is still cut at the same
// places each time.
std::size_t WindowCutter::narrowest_end(std::size_t first, std::size_t last, bool prefers_last) const {
  const auto length_to = [&](std::uint64_t serial) {
    return std::clamp<std::size_t>(
               std::ranges::upper_bound(history_, serial, {}, &Step::serial) - history_.begin(), first,
               last + 1) -
           first;
  };
  std::vector<double> bytes(last - first + 2, 0);
  const Traversal counted;
  const auto count = [&](Node& node, std::uint64_t start, std::uint64_t last_use) {
    if (!counted.visit(node) || node.kind == NodeKind::constant) return;
    for (const Edge& edge : node.readers) last_use = std::max(last_use, edge.reader->serial);
    // A value with few readers is the middle of something, and would be stored for no other reason.
    const double readers = std::clamp(node.reader_count, 1U, 8U);
    const double cost = static_cast<double>(node.bytes()) * (1 + std::exp2(1 - readers));
    bytes[length_to(start)] += cost;
    bytes[length_to(last_use)] -= cost;
  };
  for (Node& node : runtime().recent) {
    count(node, node.serial, node.holders > 0 ? runtime().operations : node.serial);
    // What came before the loop stands for what an earlier window would have left.
    for (const Edge& edge : node.inputs) count(*edge.input, 0, 0);
  }
  std::partial_sum(bytes.begin(), bytes.end(), bytes.begin());
  const auto rank = [&](std::size_t length) {
    return std::pair(bytes[length - first], prefers_last ? 0 : history_[length - 1].signature);
  };
  std::size_t best = last;
  for (std::size_t length = last; length-- > first;) {
    if (rank(length) < rank(best)) best = length;
  }
  return best;
}

void WindowCutter::end_window(std::size_t length) {
  const std::uint64_t end = history_[length - 1].serial;
  history_.erase(history_.begin(), history_.begin() + static_cast<std::ptrdiff_t>(length));
  next_look_ = period_ > 0 ? next_look_ : history_.size() + between_looks;
  end_window_at(end);
}

void WindowCutter::end_window_at(std::uint64_t end) {
  Runtime& state = runtime();
  std::vector<Request> requests;
  std::size_t pending = 0;
  auto next = state.recent.begin();
  for (; next != state.recent.end() && next->serial <= end; ++next, ++pending) {
    const auto is_later = [&](const Edge& edge) { return edge.reader->serial > end; };
    if (next->holders > 0 || std::ranges::any_of(next->readers, is_later))
      requests.push_back({&*next, Demand::soon});
  }
  // The program's own reads have evaluated most of it.
  if (pending < least_pending) return;
  is_first_ = false;
  state.older.splice(state.older.end(), state.recent, state.recent.begin(), next);
  // They must last until a second try, which comes after other work.
  std::vector<Pin> pins;
  pins.reserve(requests.size());
  for (const Request& request : requests) pins.emplace_back(*request.node);
  try {
    submit_under_pressure(requests, {.is_read = false,
                                     .reason = period_ > 0 ? "a window ends where its loop repeats"
                                                           : "a window ends before it grows too long"});
  } catch (const OutOfMemory&) {
    // Whoever reads what did not fit gets the error, unless the program keeps on adding to it.
    if ((unfit_ += pending) > most_pending) throw;
    return;
  }
  unfit_ = 0;
  state.retained_after_last_release = state.retained_bytes;
}

}  // namespace gpulab
