#include "trace/watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <list>
#include <map>
#include <set>
#include <thread>

namespace gpulab::trace {
namespace {

struct OpenSpan {
  const Span* span;
  Activity activity;
  std::vector<Observer*> told = {};
};

struct State {
  std::thread::id interpreter = std::this_thread::get_id();
  std::vector<Observer*> observers;
  std::deque<Purpose> purposes;
  std::list<OpenSpan> spans;
  std::deque<SourceLine> lines{1};
  std::vector<LineId> users_line_ids{0};
  std::map<SourceLine, LineId> line_ids;
  std::set<std::string> callees;
};

// Never destroyed: the interpreter may run work after this library's destructors.
State& state() {
  static auto* const all = new State;
  return *all;
}

Purpose purpose_of_call() {
  const Origin origin = located_origin();
  return {origin.operation, {{origin.line_id}}};
}

}  // namespace

bool is_watching = false;
bool is_synchronous = false;
Origin current_call;

Origin located_origin() {
  if (current_call.line_id != 0) return current_call;
  const OwnWork own;
  SourceLine line = host().current_line();
  std::set<std::string>& names = state().callees;
  const std::string& callee = *names.insert(std::exchange(line.callee, {})).first;
  const std::string method = std::exchange(line.method, {});
  const LineId line_id = line_id_of(std::move(line));
  if (current_call.operation.empty()) return {callee, line_id};
  if (!method.empty() && method != current_call.operation)
    current_call.operation = *names.insert(fmt::format("{} in {}", current_call.operation, method)).first;
  current_call.line_id = line_id;
  return current_call;
}

LineId line_id_of(SourceLine line) {
  State& all = state();
  line.callee.clear();
  line.method.clear();
  if (const auto found = all.line_ids.find(line); found != all.line_ids.end()) return found->second;
  const LineId users =
      line.library.empty() ? 0 : line_id_of({line.file, line.function, line.number, {}, {}, {}});
  const auto line_id = static_cast<LineId>(all.lines.size());
  all.users_line_ids.push_back(users != 0 ? users : line_id);
  all.lines.push_back(line);
  all.line_ids.emplace(std::move(line), line_id);
  return line_id;
}

LineId users_line_id(LineId line_id) { return state().users_line_ids.at(line_id); }

bool is_in_library() { return !line_at(located_origin().line_id).library.empty(); }

const SourceLine& line_at(LineId line_id) { return state().lines.at(line_id); }

std::string describe(LineId line_id) {
  if (line_id == 0) return "(earlier)";
  const SourceLine& line = line_at(line_id);
  if (line.file.empty() && line.function.empty()) return "(prompt)";
  const std::string name =
      line.file.empty() ? line.function : std::filesystem::path(line.file).filename().string();
  return fmt::format("{}:{}", name, line.number);
}

std::string describe(const Purpose& purpose) {
  std::string text;
  std::set<LineId> named;
  for (const Share& share : purpose.shares) {
    if (named.insert(users_line_id(share.line_id)).second)
      text += (text.empty() ? "" : ", ") + describe(share.line_id);
  }
  return text;
}

void PurposeScope::begin(Purpose purpose) {
  state().purposes.push_back(std::move(purpose));
  has_begun_ = true;
}

void PurposeScope::end() noexcept { state().purposes.pop_back(); }

std::string_view name_of(Work work) {
  constexpr std::array names = {"kernel",   "routine", "foreign",  "copy",       "upload",
                                "download", "compile", "fallback", "interpreter"};
  return names.at(static_cast<std::size_t>(work));
}

void add_observer(Observer& observer) {
  if (std::ranges::count(state().observers, &observer) == 0) state().observers.push_back(&observer);
  is_watching = true;
}

void remove_observer(Observer& observer) {
  std::erase(state().observers, &observer);
  for (OpenSpan& open : state().spans) std::erase(open.told, &observer);
  is_watching = !state().observers.empty();
}

bool is_source_wanted() { return std::ranges::any_of(state().observers, &Observer::wants_source); }

void Span::begin(Work work, std::string_view name, std::size_t bytes, std::string_view launch) {
  State& all = state();
  if (std::this_thread::get_id() != all.interpreter) return;
  const OwnWork own;
  Purpose purpose = all.purposes.empty() ? purpose_of_call() : all.purposes.back();
  if (name.empty() && work == Work::kernel) {
    name = purpose.kernel;
    bytes = purpose.bytes;
  }
  std::string label(name.empty() ? purpose.operation : name);
  OpenSpan& open = all.spans.emplace_back(
      OpenSpan{this, {work, std::move(label), std::string(launch), bytes, std::move(purpose)}});
  has_begun_ = true;
  try {
    for (Observer* observer : all.observers) {
      observer->begin(open.activity);
      open.told.push_back(observer);
    }
  } catch (...) {
    end();
    throw;
  }
}

void Span::end() noexcept {
  const OwnWork own;
  const auto open = std::ranges::find(state().spans, this, &OpenSpan::span);
  for (Observer* observer : open->told) observer->end(open->activity);
  state().spans.erase(open);
}

}  // namespace gpulab::trace
