// Reads a matrix that is compressed by rows, in the CPU device's memory.
#pragma once

#include <complex>

#include "device/numerics/sparse.hpp"

namespace gpulab::cpu {

template <class Element>
struct SparseRows {
  Element weighted_sum(std::int64_t first, std::int64_t end, const Element* vector, std::int64_t step) const {
    Element sum = 0;
    for (std::int64_t entry = first; entry < end; ++entry) {
      sum += value(entry) * vector[index(matrix.indices, entry) * step];
    }
    return sum;
  }

  std::int64_t index(const void* list, std::int64_t entry) const {
    return matrix.index_type == ElementType::int32 ? static_cast<const std::int32_t*>(list)[entry]
                                                   : static_cast<const std::int64_t*>(list)[entry];
  }
  std::int64_t start(std::int64_t row) const { return index(matrix.starts, row); }
  Element value(std::int64_t entry) const { return static_cast<const Element*>(matrix.values)[entry]; }

  CompressedRows matrix;
};

template <class Action>
void with_rows(const CompressedRows& matrix, Action action) {
  if (is_complex(matrix.type)) {
    action(SparseRows<std::complex<double>>{matrix});
  } else {
    action(SparseRows<double>{matrix});
  }
}

}  // namespace gpulab::cpu
