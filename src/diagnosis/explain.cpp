// The table's functions behind gpulab.explain.
#include <fmt/ranges.h>

#include <map>
#include <tuple>

#include "builtins/table.hpp"
#include "diagnosis/columns.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/launch.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

// "minus, power at f.m:3; sum at f.m:4"
std::string operations_of(const trace::Purpose& purpose) {
  std::vector<trace::Origin> operations = purpose.operations;
  if (operations.empty()) operations.push_back({purpose.operation, purpose.shares.front().line_id});
  std::string text;
  for (auto next = operations.begin(); next != operations.end(); ++next) {
    const bool is_last = next + 1 == operations.end();
    const bool ends_line = is_last || next[1].line_id != next->line_id;
    text += next->operation;
    if (ends_line && next->line_id != 0) text += " at " + trace::describe(next->line_id);
    if (!is_last) text += ends_line ? "; " : ", ";
  }
  return text;
}

// Lists each distinct piece of work once, in the order of its first run.
class Explanation final : public trace::Observer {
 public:
  Record record() const {
    Columns table;
    for (const auto& [activity, runs] : steps_) {
      const trace::Purpose& purpose = activity.purpose;
      table.add({{"kind", purpose.source.empty() ? name_of(activity.work) : "fused"},
                 {"name", activity.name},
                 {"operations", operations_of(purpose)},
                 {"result", purpose.result},
                 {"reason", purpose.reason},
                 {"runs", runs},
                 {"loads", purpose.loads},
                 {"stores", purpose.stores},
                 {"bytes", activity.bytes},
                 {"launch", activity.launch},
                 {"schedule", purpose.schedule},
                 {"source", purpose.source}});
    }
    return std::move(table).record();
  }

 private:
  bool wants_source() const override { return true; }

  void begin(const trace::Activity& activity) override {
    if (activity.work == trace::Work::compile || activity.work == trace::Work::interpreter) return;
    const trace::Purpose& purpose = activity.purpose;
    const auto [entry, is_new] = numbers_.try_emplace(
        {activity.work, activity.name, operations_of(purpose), purpose.reason, purpose.source},
        steps_.size());
    if (is_new) steps_.emplace_back(activity, 0);
    ++steps_[entry->second].second;
  }

  std::vector<std::pair<trace::Activity, std::int64_t>> steps_;
  std::map<std::tuple<trace::Work, std::string, std::string, std::string, std::string>, std::size_t> numbers_;
};

// The innermost is last. Never destroyed, so that no observer goes before the list of them.
std::vector<std::unique_ptr<Explanation>>& explanations() {
  static auto* const open = new std::vector<std::unique_ptr<Explanation>>;
  return *open;
}

void start_explaining(Call& /*call*/) {
  send_started_work();
  trace::add_observer(*explanations().emplace_back(std::make_unique<Explanation>()));
}

void steps(Call& call) {
  finish_launches();
  call.give(explanations().empty() ? Record() : explanations().back()->record());
}

void stop_explaining(Call& /*call*/) {
  if (explanations().empty()) return;
  trace::remove_observer(*explanations().back());
  explanations().pop_back();
}

const Family explain_family{{"explain_start", 0, 0, start_explaining, Reach::internal},
                            {"explain_steps", 0, 0, steps, Reach::internal},
                            {"explain_stop", 0, 0, stop_explaining, Reach::internal}};

}  // namespace
}  // namespace gpulab
