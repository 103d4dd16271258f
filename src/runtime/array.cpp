#include "runtime/array.hpp"

#include <cstring>

#include "runtime/evaluation.hpp"
#include "runtime/node.hpp"
#include "runtime/readback.hpp"
#include "runtime/retained_memory.hpp"
#include "runtime/runtime.hpp"
#include "runtime/tape.hpp"
#include "runtime/window_cutter.hpp"

namespace gpulab {
namespace {

Array new_array(NodeKind kind, ElementType type, Shape shape, std::span<Node* const> operands = {}) {
  for (const Node* operand : operands) require_elements(*operand);
  // With no elements there is nothing to compute, so no kernel ever sees an empty loop.
  auto* node = shape.count() == 0 ? new Node(NodeKind::stored, type, 0)
                                  : new Node(kind, type, shape.count(), operands);
  return {*node, std::move(shape)};
}

}  // namespace

Array::Array(Node& node, Shape shape) : node_(&node), type_(node.type), shape_(std::move(shape)) {
  node.hold();
}

Array::Array(const Array& other) : Array(*other.node_, other.shape_) {
  stays_complex_ = other.stays_complex_;
}

Array::~Array() {
  if (node_ != nullptr) node_->release();
}

bool Array::exists() const { return node_->kind != NodeKind::lost; }

const Scalar* Array::constant() const { return node_->kind == NodeKind::constant ? &node_->value : nullptr; }

Array upload(ElementType type, Shape shape, const void* elements) {
  if (shape.is_scalar()) return filled(Scalar(type, elements));
  release_retained_memory();
  Array array = new_array(NodeKind::stored, type, std::move(shape));
  array.node().buffer = allocate_under_pressure(array.bytes());
  if (array.count() > 0) device().upload(array.node().buffer.data(), elements, array.bytes());
  return array;
}

void download(const Array& array, void* elements) {
  note_read();
  if (array.count() == 1) evaluate_for_host(array);
  if (array.count() == 1 && array.constant() != nullptr) {
    std::memcpy(elements, array.constant()->data(), array.bytes());
    return;
  }
  evaluate(array);
  if (array.count() > 0) device().download(elements, array.node().buffer.data(), array.bytes());
  array.node().taint.raise();
}

void read_out(const Array& array, void* elements) {
  try {
    download(array, elements);
  } catch (const Error&) {
    accept_bad_elements(array.node());
    throw;
  }
}

Array filled(const Scalar& value, Shape shape) {
  Array array = new_array(NodeKind::constant, value.type(), std::move(shape));
  array.node().value = value;
  if (TapeMaker* maker = runtime().tape_maker; maker != nullptr && array.count() > 0) [[unlikely]]
    maker->note(array.node());
  return array;
}

Array sequence(Shape shape) {
  Array result = new_array(NodeKind::sequence, ElementType::int64, std::move(shape));
  note_recorded(result.node());
  return result;
}

Array apply(const ScalarOp& op, ElementType type, const Shape& shape,
            std::initializer_list<const Array*> operands) {
  SmallVector<Node*, 3> nodes;
  SmallVector<Array, 3> expanded;
  for (const Array* operand : operands) {
    // A constant is the same at every position, so it needs no expanding.
    if (operand->count() != shape.count() && operand->constant() == nullptr) {
      operand = &expanded.emplace_back(expand(*operand, shape));
    }
    nodes.push_back(&operand->node());
  }
  Array result = new_array(NodeKind::elementwise, type, shape, {nodes.data(), nodes.size()});
  result.node().op = &op;
  result.node().variant = Variant::spreads_constants;
  if (op.is_checked()) result.node().origin = trace::located_origin();
  expanded.clear();
  note_recorded(result.node());
  return result;
}

Array view(const Array& source, Layout layout, Shape shape) {
  if (const Scalar* value = source.constant()) return filled(*value, std::move(shape));
  Node* input = &source.node();
  Array result = new_array(NodeKind::view, source.type(), std::move(shape), {&input, 1});
  result.node().layout = std::move(layout);
  note_recorded(result.node());
  return result;
}

Array expand(const Array& array, const Shape& shape) {
  if (array.count() == shape.count()) return array.reshaped(shape);
  return view(array, Layout::expansion(array.shape(), shape), shape);
}

Array take(const Array& source, const Array& positions) {
  const std::array inputs = {&positions.node(), &source.node()};
  Array result = new_array(NodeKind::table_read, source.type(), positions.shape(), inputs);
  note_recorded(result.node());
  return result;
}

// A table read that has an op.
Array apply_with_table(const ScalarOp& op, ElementType type, const Shape& shape, const Array& table,
                       std::initializer_list<const Array*> operands) {
  SmallVector<Array, 3> expanded;
  SmallVector<Node*, 4> nodes;
  for (const Array* operand : operands)
    nodes.push_back(&expanded.emplace_back(expand(*operand, shape)).node());
  nodes.push_back(&table.node());
  Array result = new_array(NodeKind::table_read, type, shape, {nodes.data(), nodes.size()});
  result.node().op = &op;
  expanded.clear();
  note_recorded(result.node());
  return result;
}

std::optional<Strided> as_strided(const Array& array) {
  const Node& node = array.node();
  if (node.kind != NodeKind::view) return std::nullopt;
  note_inspected(node);
  return Strided{Array(node.input(0), {node.input(0).count, 1}), node.layout};
}

}  // namespace gpulab
