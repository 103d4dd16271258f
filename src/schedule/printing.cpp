// A schedule as text. Ops are written %3, and a task's values v3.
#include <fmt/format.h>

#include "schedule/schedule.hpp"

namespace gpulab::schedule {
namespace {

// "%3[1 + i + 64 j]"
std::string element(int op, const Position& position) {
  std::string text =
      fmt::format("%{}[{}{}", op, position.offset.value, position.offset.drift == no_drift ? "" : " + drift");
  for (std::size_t axis = 0; axis < position.strides.size(); ++axis) {
    if (position.strides[axis] != 0) text += fmt::format(" + {} i{}", position.strides[axis], axis);
  }
  if (position.inner.stride != 0) text += fmt::format(" + {} turn", position.inner.stride);
  return text + "]";
}

std::string box_text(const Box& box) {
  std::vector<std::string> parts;
  for (const Interval& interval : box) parts.push_back(fmt::format("{}:{}", interval.low, interval.high - 1));
  return fmt::format("({})", fmt::join(parts, ", "));
}

std::string formula(const Window& window, const Task& task, const Value& value) {
  const Op& op = window.ops[value.op];
  const std::string operands = fmt::format("v{}", fmt::join(value.operands, ", v"));
  switch (value.form) {
    case Form::constant: return "constant";
    case Form::counter: return "number of " + element(value.op, task.space.positions[value.access.position]);
    case Form::load: return element(value.op, task.space.positions[value.access.position]);
    case Form::table_read: return fmt::format("%{}[{}]", window.inputs_of(value.op).back(), operands);
    case Form::select:
      return fmt::format("v{} in {}, else v{}", value.operands[0], box_text(task.space.boxes[value.box]),
                         value.operands[1]);
    case Form::total: return fmt::format("{}({})", op.reducer->name, operands);
    case Form::result:
      return fmt::format("{} of {}", op.variant == Variant::positions ? "place" : "value", operands);
    case Form::neighbour: return fmt::format("{} at ({:+})", operands, fmt::join(value.shift, ", "));
    default: return fmt::format("{}({})", op.function->name, operands);
  }
}

}  // namespace

std::string to_string(const Window& window, const Task& task) {
  if (task.kind != Task::Kind::kernel) return fmt::format("routine for %{}\n", task.root);
  std::vector<std::string> axes;
  for (const LoopAxis& axis : task.space.axes)
    axes.push_back(fmt::format("{}{}", axis.extent, axis.is_reduced ? " reduced" : ""));
  std::string text =
      fmt::format("kernel over {}{}\n", fmt::join(axes, " x "), task.patch ? ", in patches on the chip" : "");
  for (std::size_t number = 0; number < task.values.size(); ++number) {
    const Value& value = task.values[number];
    const bool opens_stage = value.form == Form::result || value.form == Form::neighbour;
    text += fmt::format("  v{} = {}{}\n", number, formula(window, task, value),
                        opens_stage ? fmt::format(", after stage {}", value.stage) : "");
  }
  for (const Store& store : task.stores)
    text += fmt::format("  {} = v{}\n", element(store.op, task.space.positions[store.position]), store.value);
  for (const Output& output : task.outputs) {
    if (output.donor >= 0) text += fmt::format("  %{} takes the memory of %{}\n", output.op, output.donor);
    if (output.donor < 0 && output.base >= 0)
      text += fmt::format("  %{} starts as a copy of %{}\n", output.op, output.base);
  }
  return text;
}

std::string to_string(const Window& window, const Schedule& schedule) {
  std::string text;
  for (const Task& task : schedule.tasks) text += to_string(window, task);
  return text;
}

}  // namespace gpulab::schedule
