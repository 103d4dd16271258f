#include "trace/profile.hpp"

#include <algorithm>

#include "trace/counters.hpp"
#include "trace/host_time.hpp"

namespace gpulab::trace {
namespace {

// Far more than a GPU queues, so that reading the oldest half seldom waits for it.
constexpr std::size_t max_notes = 32768;

// Less than this between two calls of a front end is taken for the cost of making the second.
constexpr double least_gap_seconds = 1e-3;

Profile* running = nullptr;
LineFollower* follower = nullptr;

void add(LineTotals& line, const Event& event, double seconds) {
  line.peak_bytes = std::max(line.peak_bytes, event.bytes_in_use);
  switch (event.work) {
    case Work::kernel:
    case Work::routine:
    case Work::foreign: ++line.launches; [[fallthrough]];
    case Work::copy: line.device_seconds += seconds; break;
    case Work::upload:
    case Work::download:
      line.transfer_seconds += seconds;
      (event.work == Work::upload ? line.uploaded_bytes : line.downloaded_bytes) += event.bytes;
      break;
    case Work::compile:
      ++line.compiles;
      line.compile_seconds += seconds;
      break;
    case Work::fallback: ++line.fallbacks; [[fallthrough]];
    case Work::interpreter: line.fallback_seconds += seconds;
  }
}

// What a library's function does for a line goes by that function's name.
void add_operation(std::map<LineId, LineTotals>& lines, Origin origin) {
  const std::string& library = line_at(origin.line_id).library;
  lines[users_line_id(origin.line_id)].operations.insert(library.empty() ? origin.operation
                                                                         : std::string_view(library));
}

LineId running_line_id() {
  const OwnWork own;
  return line_id_of(host().current_line());
}

}  // namespace

void set_line_follower(LineFollower& replacement) { follower = &replacement; }

void spent_on(LineId line_id) {
  if (running != nullptr) running->spend_on(line_id, true);
}

FrontEndCall::FrontEndCall() {
  if (running == nullptr) return;
  line_id_ = running_line_id();
  running->spend_on(line_id_, false);
}

FrontEndCall::~FrontEndCall() {
  if (line_id_ != 0) spent_on(line_id_);
}

void Profile::start() {
  if (running == this) return;
  OwnWork::calibrate();
  const OwnWork own;
  const LineId line_id = running_line_id();
  if (follower != nullptr) follower->start();
  running = this;
  add_observer(*this);
  note(Started{});
  spend_on(line_id, true);
}

void Profile::stop() {
  if (running != this) return;
  const OwnWork own;
  running = nullptr;
  if (follower != nullptr) follower->stop();
  remove_observer(*this);
  for (; depth_ > 0; --depth_) note(Ended{});
  spend_on(latest_line_id_, true);
  catch_up();
}

void Profile::spend_on(LineId line_id, bool is_exact) {
  const OwnWork own;
  latest_line_id_ = users_line_id(line_id);
  const Spent* last = notes_.empty() ? nullptr : std::get_if<Spent>(&notes_.back().news);
  if (last != nullptr && last->is_exact && last->line_id == latest_line_id_) {
    notes_.pop_back();
    is_exact = true;
  }
  note(Spent{latest_line_id_, is_exact});
}

void Profile::catch_up() {
  const OwnWork own;
  replay(notes_.size());
}

void Profile::begin(const Activity& activity) {
  // Foreign code may reset the device, which destroys the marks that have not been read.
  if (activity.work == Work::foreign) catch_up();
  note(activity);
  ++depth_;
}

void Profile::end(const Activity& /*activity*/) {
  note(Ended{});
  --depth_;
}

void Profile::note(decltype(Note::news) news) {
  if (notes_.size() >= max_notes) replay(max_notes / 2);
  const bool has_mark = std::holds_alternative<Activity>(news) || std::holds_alternative<Ended>(news);
  notes_.push_back({std::move(news), host_seconds() - started_, program_seconds(), counters().bytes_in_use});
  if (has_mark) timeline_.mark();
}

void Profile::replay(std::size_t count) {
  for (; count > 0; --count, notes_.pop_front()) {
    Note& next = notes_.front();
    if (std::holds_alternative<Started>(next.news)) {
      last_in_program_ = next.program_seconds;
      continue;
    }
    pass_time(next);
    if (const auto* spent = std::get_if<Spent>(&next.news)) {
      account(*spent);
    } else {
      reach_mark(next);
    }
  }
}

// Each moment counts once. While the device works, the host's work or waiting holds nothing up.
void Profile::pass_time(const Note& next) {
  const double elapsed = std::max(0.0, next.program_seconds - last_in_program_);
  last_in_program_ = next.program_seconds;
  if (open_.empty()) {
    unassigned_seconds_ += std::clamp(next.host_seconds - last_on_device_, 0.0, elapsed);
  } else if (is_on_host(open_.back().event.work)) {
    open_.back().seconds += elapsed;
  }
}

// The time between two marks belongs to the innermost activity.
void Profile::reach_mark(Note& next) {
  const double on_device = timeline_.take() - started_;
  if (!open_.empty()) {
    Open& inner = open_.back();
    if (!is_on_host(inner.event.work)) inner.seconds += on_device - last_on_device_;
    inner.event.bytes_in_use = std::max(inner.event.bytes_in_use, next.bytes_in_use);
    inner.event.on_host.end = next.host_seconds;
    inner.event.on_device.end = on_device;
  }
  last_on_device_ = on_device;
  if (auto* activity = std::get_if<Activity>(&next.news)) {
    Event event{activity->work,  activity->name,    describe(activity->purpose), activity->launch,
                activity->bytes, next.bytes_in_use, {next.host_seconds},         {on_device}};
    open_.push_back({std::move(*activity), std::move(event)});
  } else {
    account(std::move(open_.back()));
    open_.pop_back();
  }
}

void Profile::account(Spent spent) {
  const double seconds = std::exchange(unassigned_seconds_, 0);
  const LineId from = std::exchange(last_line_id_, spent.line_id);
  total.host_seconds += seconds;
  if (spent.is_exact || from == spent.line_id || seconds < least_gap_seconds) {
    lines[spent.line_id].host_seconds += seconds;
  } else {
    gaps[{from, spent.line_id}] += seconds;
  }
}

void Profile::account(Open finished) {
  const Purpose& purpose = finished.activity.purpose;
  Event& event = finished.event;
  add(total, event, finished.seconds);
  std::map<LineId, double> weights;
  for (const Share& share : purpose.shares) {
    weights[users_line_id(share.line_id)] += share.weight;
    if (purpose.operations.empty() && !purpose.operation.empty())
      add_operation(lines, {purpose.operation, share.line_id});
  }
  for (const auto& [line_id, weight] : weights) {
    add(lines[line_id], event, finished.seconds * weight);
    lines[line_id].is_shared |= weights.size() > 1;
  }
  for (const Origin& origin : purpose.operations) add_operation(lines, origin);

  if (event.work <= Work::copy) {
    KernelTotals& kernel = kernels[{event.work, event.name, event.lines}];
    ++kernel.calls;
    kernel.seconds += finished.seconds;
    kernel.bytes += event.bytes;
    kernel.least_seconds = std::min(kernel.least_seconds, finished.seconds);
    if (finished.seconds >= kernel.most_seconds) kernel.launch = event.launch;
    kernel.most_seconds = std::max(kernel.most_seconds, finished.seconds);
  }
  if (events.size() < max_events) {
    events.push_back(std::move(event));
  } else {
    ++dropped_events;
  }
}

}  // namespace gpulab::trace
