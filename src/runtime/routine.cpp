#include "runtime/routine.hpp"

#include <algorithm>

#include "runtime/runtime.hpp"
#include "runtime/transcript.hpp"
#include "runtime/window_cutter.hpp"

namespace gpulab {
namespace {

class ComputedRoutine : public Routine {
 public:
  explicit ComputedRoutine(Computation computation) : computation_(std::move(computation)) {}

  std::shared_ptr<Routine> clone() const override { return std::make_shared<ComputedRoutine>(computation_); }

 private:
  void compute(Operands& operands) override { computation_(operands); }

  Computation computation_;
};

}  // namespace

void Routine::forget(const Node& result) noexcept {
  for (Node*& slot : results_) {
    if (slot == &result) slot = nullptr;
  }
}

void Routine::add_result(const std::shared_ptr<Routine>& routine, Node& node) {
  routine->results_.push_back(&node);
  node.routine = routine;
}

std::vector<Array> Routine::record(const std::shared_ptr<Routine>& routine, std::span<const Array> inputs,
                                   std::span<const ResultType> results, Variant variant) {
  SmallVector<Node*> operands;
  for (const Array& input : inputs) {
    require_elements(input.node());
    operands.push_back(&input.node());
  }
  std::vector<Array> arrays;
  arrays.reserve(results.size());
  for (const auto& [type, shape] : results) {
    auto* node = new Node(NodeKind::routine, type, shape.count(), {operands.data(), operands.size()});
    arrays.emplace_back(*node, shape);
    node->variant = variant;
    add_result(routine, *node);
  }
  for (const Array& array : arrays) note_recorded(array.node());
  return arrays;
}

void* Operands::create(std::size_t result, std::size_t bytes) {
  return outputs_.emplace_back(Output{result, Buffer(bytes)}).fresh.data();
}

bool is_only_for(const Node& reader, std::size_t input) {
  const Node& source = reader.input(input);
  return source.holders == 0 && std::ranges::all_of(source.readers, [&](const Edge& edge) {
           return edge.reader->routine == reader.routine && &edge == &edge.reader->inputs[input];
         });
}

void* Operands::reuse(std::size_t result, std::size_t input) {
  Node& source = node_.input(input);
  if (!is_only_for(node_, input)) return create(result, source.bytes());
  outputs_.push_back({result, Buffer(), &source});
  return source.buffer.data();
}

void* Operands::modify(std::size_t result, std::size_t input) {
  void* memory = reuse(result, input);
  if (memory != read(input)) device().copy(memory, read(input), node_.input(input).bytes());
  return memory;
}

bool Operands::has_bad_input() const {
  return std::ranges::any_of(node_.inputs, [](const Edge& edge) { return edge.input->taint.has_failed(); });
}

void run_routine(Node& node) {
  if (!node.is_pending()) return;
  const std::shared_ptr<Routine> routine = node.routine;
  if (Transcriber* transcriber = runtime().transcriber) [[unlikely]]
    transcriber->note_routine(*routine, {routine->results_.data(), routine->results_.size()});
  Operands operands(node);
  routine->compute(operands);
  TaintMaker maker;
  for (std::size_t input = 0; input < node.inputs.size(); ++input)
    maker.add(node.input(input).taint, routine->keeps_nan(input));
  const Taint taint = maker.make();
  for (auto& output : operands.outputs_) {
    if (output.donor != nullptr) output.fresh = output.donor->lose();
  }
  for (auto& output : operands.outputs_) {
    if (Node* destination = routine->results_[output.result])
      destination->store(std::move(output.fresh), taint);
  }
}

std::vector<Array> record_routine(std::span<const Array> inputs, std::span<const ResultType> results,
                                  Computation compute) {
  return Routine::record(std::make_shared<ComputedRoutine>(std::move(compute)), inputs, results);
}

void set_routine(Node& node, Computation compute) {
  Routine::add_result(std::make_shared<ComputedRoutine>(std::move(compute)), node);
}

Array record_routine(std::initializer_list<Array> inputs, const ResultType& result, Computation compute) {
  if (result.shape.count() == 0) return filled(Scalar::of(result.type, 0), result.shape);
  return std::move(record_routine(std::span(inputs), {&result, 1}, std::move(compute)).front());
}

}  // namespace gpulab
