#include "graph/foreign.hpp"

#include <algorithm>

#include "device/backlog.hpp"
#include "graph/launch.hpp"
#include "graph/limits.hpp"
#include "graph/scheduler.hpp"

namespace gpulab {
namespace {

// Unheld readers are left to fuse into the held ones, since they can be far larger.
void find_held_readers(const Node& node, const Traversal& traversal, std::vector<Pin>& readers) {
  for (const Edge& edge : node.consumers) {
    Node& reader = *edge.consumer;
    if (!traversal.meet(reader)) continue;
    if (reader.holders > 0) {
      readers.emplace_back(reader);
    } else {
      find_held_readers(reader, traversal, readers);
    }
  }
}

void evaluate_with_readers(const Array& array) {
  evaluate(array);
  std::vector<Pin> readers;
  find_held_readers(array.node(), Traversal(), readers);
  std::ranges::sort(readers, {}, [](const Pin& reader) { return reader->serial; });
  for (const Pin& reader : readers) evaluate_under_pressure(*reader);
}

void* checked_data(const Array& array) {
  backlog.finish();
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
  run_pending_launch();
  if (array.node().holders > 1) array = view(array, Layout::dense(array.count()), array.shape());
  evaluate_with_readers(array);
  return checked_data(array);
}

Array allocate_array(ElementType type, Shape shape) {
  release_stranded_memory();
  auto* node = new Node(NodeKind::stored, type, shape.count());
  Array array(*node, std::move(shape));
  node->buffer = allocate_under_pressure(array.bytes());
  return array;
}

void before_foreign_code() {
  run_pending_launch();
  settle_faults();
}

void after_foreign_code() { device().recover_from_foreign_code(); }

}  // namespace gpulab
