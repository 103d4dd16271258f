#include "builtins/synchronous.hpp"

#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

void settle(const Array& array) {
  if (array.constant() != nullptr || !array.exists()) return;
  evaluate(array);
  device().synchronize();
  array.node().taint.raise();
}

}  // namespace

void settle(std::span<const Value> results) {
  for (const Value& result : results) {
    if (const auto* array = std::get_if<Array>(&result)) settle(*array);
    if (const auto* cells = std::get_if<Cells>(&result)) {
      for (const Array& array : cells->arrays) settle(array);
    }
    if (std::holds_alternative<Sparse>(result)) evaluate_all_and_wait();
  }
}

}  // namespace gpulab
