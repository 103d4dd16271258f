#include "ir/window.hpp"

#include "core/plain_data.hpp"
#include "ir/procedure.hpp"

namespace gpulab {

std::span<const int> Window::operands_of(int op) const {
  const std::span<const int> all = inputs_of(op);
  if (ops[op].kind == NodeKind::table_read) return all.first(all.size() - 1);
  return ops[op].is_call() ? all.first(ops[op].function->procedure->operands.size()) : all;
}

Region Window::region_of(int op) const {
  const int own = ops[op].kind == NodeKind::fold ? 1 : 0;
  return {offsets[op], std::span(axes).subspan(ops[op].first_axis, ops[op].axis_count - own)};
}

int Window::append(Op op, std::span<const int> operands, const Layout& layout) {
  op.first_input = static_cast<std::uint32_t>(inputs.size());
  op.input_count = static_cast<std::uint16_t>(operands.size());
  op.first_axis = static_cast<std::uint32_t>(axes.size());
  op.axis_count = static_cast<std::uint8_t>(layout.axes().size());
  for (const int operand : operands) inputs.push_back(operand);
  for (const Axis& axis : layout.axes()) axes.push_back(axis);
  offsets.push_back({layout.offset()});
  ops.push_back(op);
  return size() - 1;
}

void Window::fold_last_along(Axis axis) {
  axes.push_back(axis);
  ++ops.back().axis_count;
}

void Window::clear() {
  ops.clear();
  inputs.clear();
  axes.clear();
  offsets.clear();
}

std::size_t Window::structure_hash() const {
  return (hash_bytes(ops) ^ hash_bytes(inputs) ^ hash_bytes(axes)) + 2 * awaited + (is_memory_short ? 1 : 0);
}

bool Window::has_structure_of(const Window& other) const {
  return awaited == other.awaited && is_memory_short == other.is_memory_short &&
         bytes_of(ops) == bytes_of(other.ops) && inputs == other.inputs &&
         bytes_of(axes) == bytes_of(other.axes);
}

}  // namespace gpulab
