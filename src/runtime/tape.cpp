#include "runtime/tape.hpp"

#include "runtime/runtime.hpp"
#include "runtime/transcript.hpp"
#include "runtime/window_cutter.hpp"

namespace gpulab {
namespace {

// Holds each node for as long as the original code's variables would have.
struct Values {
  Values() = default;
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;
  ~Values() {
    for (std::size_t number = 0; number < nodes.size(); ++number) release(number);
  }

  void add(Node& node) {
    node.hold();
    nodes.push_back(&node);
    were_constants.push_back(node.kind == NodeKind::constant);
  }

  void release(std::size_t number) {
    if (Node* node = std::exchange(nodes[number], nullptr)) node->release();
  }

  // A constant stands for any number of elements, but not once a window has stored it for a routine.
  Node& operator[](std::size_t number) {
    Node* const node = nodes[number];
    if (!were_constants[number] || node->kind == NodeKind::constant) return *node;
    auto* const again = new Node(NodeKind::constant, node->type, node->count);
    again->value = node->value;
    again->hold();
    release(number);
    return *(nodes[number] = again);
  }

  SmallVector<Node*, 64> nodes;
  SmallVector<bool, 64> were_constants;
};

}  // namespace

Array Tape::replay(std::span<const Array* const> inputs) const {
  Values values;
  values.nodes.reserve(inputs.size() + entries_.size());
  values.were_constants.reserve(inputs.size() + entries_.size());
  for (const Array* input : inputs) {
    require_elements(input->node());
    values.add(input->node());
  }
  std::shared_ptr<Routine> routine;
  std::size_t noted = 0;
  for (std::size_t made = 0; made < entries_.size();) {
    const Entry& entry = entries_[made++];
    if (entry.routine >= 0 && !routine) routine = routines_[entry.routine]->clone();
    SmallVector<Node*, 4> operands;
    for (const int operand : entry.operands) operands.push_back(&values[operand]);
    Node& node = *new Node(entry.kind, entry.type, entry.count, {operands.data(), operands.size()});
    values.add(node);
    if (entry.kind == NodeKind::constant) {
      node.value = entry.value;
    } else {
      node.variant = entry.variant;
      node.op = entry.op;
      node.reducer = entry.reducer;
      node.folded = entry.folded;
      node.origin = entry.origin;
      if (entry.kind != NodeKind::elementwise) node.layout = entry.layout;
      if (routine) Routine::add_result(routine, node);
    }
    if (!entry.ends_group) continue;
    routine = nullptr;
    for (std::size_t member = noted; member < made; ++member) {
      if (entries_[member].kind != NodeKind::constant) note_recorded(*values.nodes[inputs.size() + member]);
    }
    for (; noted < made; ++noted) {
      for (const int number : entries_[noted].last_used) values.release(number);
    }
  }
  const Array result(values[result_], shape_);
  return stays_complex_ ? result.as_staying_complex() : result;
}

TapeMaker::TapeMaker(std::span<const Array* const> inputs) : input_count_(static_cast<int>(inputs.size())) {
  for (int input = 0; input < input_count_; ++input) numbers_.emplace(&inputs[input]->node(), input);
  runtime().tape_maker = this;
}

TapeMaker::~TapeMaker() { runtime().tape_maker = nullptr; }

int TapeMaker::number_of(const Node& node) {
  const auto found = numbers_.find(&node);
  is_invalid_ |= found == numbers_.end();
  return is_invalid_ ? 0 : found->second;
}

void TapeMaker::note(const Node& node) {
  if (is_invalid_ || has_window_ended_) return;
  Tape::Entry entry{node.kind,    node.type,  node.count,  node.variant, node.op,
                    node.reducer, node.value, node.layout, node.folded,  node.origin};
  entry.ends_group = node.kind == NodeKind::constant || node.serial == runtime().operations;
  for (const Edge& edge : node.inputs) entry.operands.push_back(number_of(*edge.input));
  if (node.routine) {
    if (tape_.entries_.empty() || tape_.entries_.back().ends_group)
      tape_.routines_.push_back(node.routine->clone());
    is_invalid_ |= !tape_.routines_.back();
    entry.routine = static_cast<int>(tape_.routines_.size()) - 1;
  }
  numbers_[&node] = input_count_ + static_cast<int>(tape_.entries_.size());
  tape_.entries_.push_back(std::move(entry));
}

std::optional<Tape> TapeMaker::finish(const Array& result) {
  if (has_window_ended_) return std::nullopt;
  tape_.result_ = number_of(result.node());
  if (is_invalid_) return std::nullopt;
  tape_.shape_ = result.shape();
  tape_.stays_complex_ = result.stays_complex();
  std::vector<bool> is_used_later(input_count_ + tape_.entries_.size());
  is_used_later[tape_.result_] = true;
  for (std::size_t step = tape_.entries_.size(); step-- > 0;) {
    Tape::Entry& entry = tape_.entries_[step];
    SmallVector<int, 4> touched(entry.operands.begin(), entry.operands.end());
    touched.push_back(input_count_ + static_cast<int>(step));
    for (const int number : touched) {
      if (!is_used_later[number]) entry.last_used.push_back(number);
      is_used_later[number] = true;
    }
  }
  return std::move(tape_);
}

void note_inspected(const Node& node) {
  if (TapeMaker* maker = runtime().tape_maker) maker->note_inspected(node);
}

void note_read() {
  runtime().operations_at_read = runtime().operations;
  invalidate_records();
}

void invalidate_records() {
  invalidate_tape();
  if (Transcriber* transcriber = runtime().transcriber) transcriber->invalidate();
}

void invalidate_tape() {
  if (TapeMaker* maker = runtime().tape_maker) maker->invalidate();
}

}  // namespace gpulab
