#include "runtime/purposes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "runtime/prepared.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_named_operations = 6;

std::string_view operation_of(const Node& node) {
  if (!node.origin.operation.empty()) return node.origin.operation;
  return node.op != nullptr ? node.op->name : "an operation";
}

// "minus, power, sum"
std::string kernel_name(const std::vector<trace::Origin>& operations) {
  std::vector<std::string_view> names;
  for (const trace::Origin& origin : operations) {
    if (std::ranges::count(names, origin.operation) == 0) names.push_back(origin.operation);
  }
  if (names.size() > most_named_operations) {
    names.erase(names.begin() + most_named_operations - 2, names.end() - 2);
    names[most_named_operations - 2] = "...";
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

// For each element of the loop, in the units of Cost.
double own_cost(const Node& node) {
  const auto bytes = static_cast<double>(size_of(node.type));
  const double arithmetic =
      node.op == nullptr ? 0 : static_cast<double>(node.op->cost) * std::max(1.0, bytes / 4);
  return arithmetic + (node.kind == NodeKind::table_read ? 2 * bytes : 0);
}

// What each line costs, in bytes moved or their like.
class Costs {
 public:
  Costs(const Capture& capture, const schedule::Task& task) : capture_(capture), task_(task) {
    using schedule::Form;
    for (const schedule::Value& value : task.values) {
      const auto reads = static_cast<double>(task.space.reads(value.access));
      if (value.form == Form::load && loaded.insert(value.op).second) move(value.op, first_reader(value.op));
      if (value.form == Form::total) by_line[line_id_of(value.op)] += reads;
      if (value.form == Form::apply || value.form == Form::table_read || value.form == Form::fold)
        by_line[line_id_of(value.op)] += own_cost(*capture.nodes[value.op]) * reads;
    }
    for (const schedule::Store& store : task.stores) move(store.op, store.op);
  }

  std::map<trace::LineId, double> by_line;
  std::set<int> loaded;
  double bytes = 0;

 private:
  trace::LineId line_id_of(int op) const { return capture_.nodes[op]->origin.line_id; }

  // An array that is read belongs to the first line that reads it here, and not to the one that made it.
  int first_reader(int op) const {
    const auto reads = [&](int member) {
      return std::ranges::count(capture_.window.inputs_of(member), op) > 0;
    };
    const auto reader = std::ranges::find_if(task_.members, reads);
    return reader != task_.members.end() ? *reader : task_.root;
  }

  void move(int op, int for_op) {
    std::int64_t count = 0;
    for (const schedule::Value& value : task_.values) {
      if (value.form == schedule::Form::load && value.op == op) count += task_.space.reads(value.access);
    }
    const Op& moved = capture_.window.ops[op];
    const auto amount = static_cast<double>(std::min(count > 0 ? count : task_.space.volume(), moved.count) *
                                            size_of(moved.type));
    bytes += amount;
    by_line[line_id_of(for_op)] += amount;
  }

  const Capture& capture_;
  const schedule::Task& task_;
};

}  // namespace

trace::Purpose purpose_of(const Node& node, const char* reason) {
  const std::string_view caller = trace::located_origin().operation;
  const bool is_asked_for = caller.empty() || caller == "eval";
  return {operation_of(node),
          {{node.origin.line_id}},
          fmt::format("{} {}", node.count, describe(node.type)),
          reason != nullptr ? reason
          : is_asked_for    ? "its value was asked for"
                            : fmt::format("{} needs its value at once", caller)};
}

trace::Purpose purpose_of(const Capture& capture, std::size_t number) {
  const trace::OwnWork own;
  const schedule::Task& task = capture.plan->schedule.tasks[number];
  trace::Purpose purpose = purpose_of(
      *capture.nodes[task.root], task.reason.text != nullptr ? task.reason.text : capture.options.reason);
  if (task.reason.reader >= 0)
    purpose.reason = fmt::format("{} needs it in memory", operation_of(*capture.nodes[task.reason.reader]));
  if (task.kind != schedule::Task::Kind::kernel) return purpose;

  std::set<int> members(task.members.begin(), task.members.end());
  members.insert(task.root);
  for (const int op : members)
    purpose.operations.push_back({operation_of(*capture.nodes[op]), capture.nodes[op]->origin.line_id});
  // One call may record several nodes in a row.
  const auto repeated = std::ranges::unique(purpose.operations, [](const auto& one, const auto& other) {
    return one.operation == other.operation && one.line_id == other.line_id;
  });
  purpose.operations.erase(repeated.begin(), repeated.end());

  const Costs costs(capture, task);
  double total = 0;
  for (const auto& [line_id, cost] : costs.by_line) total += cost;
  purpose.shares.clear();
  for (const auto& [line_id, cost] : costs.by_line) purpose.shares.push_back({line_id, cost / total});
  purpose.kernel = kernel_name(purpose.operations);
  purpose.loads = costs.loaded.size();
  purpose.stores = task.outputs.size();
  purpose.bytes = static_cast<std::size_t>(costs.bytes);
  if (trace::is_source_wanted()) {
    purpose.source = codegen::generate_source(capture.plan->kernels[number].lowered.program);
    purpose.schedule = to_string(capture.prepared->window, task);
  }
  return purpose;
}

}  // namespace gpulab
