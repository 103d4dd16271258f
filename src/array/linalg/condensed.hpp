// Spectra and singular systems through tridiagonal and bidiagonal forms. Those fit in one copy of the matrix,
// where cuSOLVER's whole routines take four to six. Each matrix here is finite, scaled and not empty.
#pragma once

#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// cuSOLVER's routines for these forms count elements in 32 bits.
inline bool can_condense(const Array& a) { return a.count() < std::int64_t{1} << 31; }

// Pass a matrix that nothing else holds, and its memory is used.

// They ascend.
Array hermitian_values(Array a);

// a = Q * B * P', for a matrix that is not wide.
class Bidiagonal {
 public:
  explicit Bidiagonal(Array a);

  // They descend.
  Array singular_values() const;

  // For a square matrix and sides of its type. Singular values under `rounding` times the largest count as 0.
  Array shortest_solution(const Array& b, double rounding) const;

 private:
  explicit Bidiagonal(const std::vector<Array>& parts);

  Array packed_;
  Array couplings_;  // B's two diagonals, interleaved, and then 0
  Array taus_;
};

}  // namespace gpulab
