#include "runtime/foreign.hpp"

#include "runtime/evaluation.hpp"
#include "runtime/launch.hpp"
#include "runtime/retained_memory.hpp"
#include "runtime/submission.hpp"

namespace gpulab {
namespace {

void evaluate_with_readers(const Array& array) {
  evaluate(array);
  evaluate_readers(array.node());
}

void* checked_data(const Array& array) {
  send_started_work();
  array.node().is_exposed = true;
  array.node().taint.raise();
  return array.node().buffer.data();
}

}  // namespace

void* expose(const Array& array) {
  evaluate_with_readers(array);
  settle_faults();
  return checked_data(array);
}

const void* lend_for_reading(const Array& array) {
  evaluate(array);
  return checked_data(array);
}

void* lend_for_writing(Array& array) {
  run_waiting_launches();
  if (array.node().holders > 1) array = view(array, Layout::dense(array.count()), array.shape());
  evaluate_with_readers(array);
  return checked_data(array);
}

Array allocate_array(ElementType type, Shape shape) {
  release_retained_memory();
  auto* node = new Node(NodeKind::stored, type, shape.count());
  Array array(*node, std::move(shape));
  node->buffer = allocate_under_pressure(array.bytes());
  return array;
}

void before_foreign_code() {
  finish_launches();
  run_waiting_windows();
  settle_faults();
}

}  // namespace gpulab
