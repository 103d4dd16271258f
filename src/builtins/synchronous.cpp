#include "builtins/synchronous.hpp"

#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

void wait_for_results(const Array& array) {
  if (array.constant() != nullptr || !array.exists()) return;
  evaluate(array);
  device().synchronize();
  array.node().taint.raise();
}

}  // namespace

void wait_for_results(std::span<const Value> results) {
  for (const Value& result : results) {
    if (const auto* array = std::get_if<Array>(&result)) wait_for_results(*array);
    if (const auto* cells = std::get_if<Cells>(&result)) {
      for (const Array& array : cells->arrays) wait_for_results(array);
    }
    if (std::holds_alternative<Sparse>(result)) evaluate_all_and_wait();
  }
}

}  // namespace gpulab
