// Sparse matrices on the present device: products with full matrices, and triangular systems.
#pragma once

#include <cstdint>
#include <memory>

#include "device/numerics/dense.hpp"

namespace gpulab {

// A matrix compressed by rows, with zero-based indices that ascend in each row. It has an entry.
struct CompressedRows {
  ElementType type = ElementType::float64;      // or complex128
  ElementType index_type = ElementType::int32;  // or int64
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::int64_t count = 0;
  const void* starts = nullptr;
  const void* indices = nullptr;
  const void* values = nullptr;
};

enum class DenseOrder : std::uint8_t { by_columns, by_rows };

// Keeps what the library has learnt about one triangular matrix, whose diagonal has no zero.
class TriangularSolver {
 public:
  virtual ~TriangularSolver() = default;

  // The matrix must be where it was. `right` and `result` lie by columns, and apart.
  virtual void solve(const void* right, std::int64_t columns, void* result) = 0;
};

// Each product and each solution is ordered with the device's other work and counts as one launch.
namespace numerics {

// result = matrix * right. Those two have the matrix's type and `columns` columns, and lie in `order`.
void sparse_product(const CompressedRows& matrix, const void* right, std::int64_t columns, DenseOrder order,
                    void* result);

std::unique_ptr<TriangularSolver> triangular_solver(const CompressedRows& matrix, Triangle triangle);

}  // namespace numerics
}  // namespace gpulab
