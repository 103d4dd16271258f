#include "runtime/procedure.hpp"

#include <map>

#include "runtime/node.hpp"
#include "runtime/window_cutter.hpp"

namespace gpulab {

std::span<const ScalarOp> define_procedure(Procedure procedure) {
  // Never destroyed, since arrays may outlive this library's destructors.
  static auto* defined = new std::map<Procedure, std::vector<ScalarOp>>;
  auto& [kept, ops] = *defined->try_emplace(std::move(procedure)).first;
  const Check check{kept.failures.empty() ? "" : "run(...) != 0", {}, {}};
  while (ops.size() < kept.results.size())
    ops.push_back({"procedure", {}, kept.cost, nullptr, check, &kept, ops.size()});
  return ops;
}

SmallVector<Array, 2> apply(std::span<const ScalarOp> results, const Shape& shape,
                            std::span<const Array> operands, std::span<const Array> tables) {
  const std::vector<ElementType>& types = results.front().procedure->results;
  SmallVector<Array, 2> arrays;
  for (const auto inputs : {operands, tables}) {
    for (const Array& input : inputs) require_elements(input.node());
  }
  if (shape.count() == 0) {
    for (const ElementType type : types) arrays.push_back(filled(Scalar::of(type, 0), shape));
    return arrays;
  }
  // All expanding comes first: it may evaluate, and a constant that gets stored needs expanding too.
  SmallVector<Array, 8> expanded;
  SmallVector<Node*, 8> inputs;
  for (const Array& operand : operands)
    inputs.push_back(&expanded.emplace_back(expand(operand, shape)).node());
  for (const Array& table : tables) inputs.push_back(&table.node());
  for (const ScalarOp& op : results) {
    auto* node =
        new Node(NodeKind::elementwise, types[op.result], shape.count(), {inputs.data(), inputs.size()});
    node->op = &op;
    arrays.emplace_back(*node, shape);
  }
  expanded.clear();
  for (const Array& array : arrays) note_recorded(array.node());
  return arrays;
}

}  // namespace gpulab
