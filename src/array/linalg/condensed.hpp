// Spectra and singular systems through tridiagonal and bidiagonal forms. Those fit in one copy of the matrix,
// where cuSOLVER's whole routines take four to six. Each matrix here is finite, scaled and not empty.
#pragma once

#include <optional>
#include <vector>

#include "array/linalg/factors.hpp"
#include "device/device.hpp"
#include "ir/scalar_op.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// cuSOLVER's routines for these forms count elements in 32 bits.
inline bool can_condense(const Array& a) { return a.count() < std::int64_t{1} << 31; }

extern const DeviceLibrary tridiagonal_library;

// Each thread has a long chain to itself, so they spread over as many multiprocessors as they can.
inline LaunchShape warps_over(std::int64_t count) {
  return {{static_cast<unsigned>((count + 31) / 32), 1, 1}, {32, 1, 1}};
}

// Pass a matrix that nothing else holds, and its memory is used.

// They ascend.
Array hermitian_values(Array a);

enum class Side : std::uint8_t { left, right };

// a = Q * B * P', for a matrix that is not wide.
class Bidiagonal {
 public:
  explicit Bidiagonal(Array a);

  // They descend.
  Array singular_values() const;

  // `count` of them from `first`. On the left, those past the matrix's width are orthogonal to its range.
  Array singular_vectors(Side side, std::int64_t first, std::int64_t count) const;

  // For a square matrix and sides of its type. Singular values under `rounding` times the largest count as 0.
  Array shortest_solution(const Array& b, double rounding) const;

 private:
  explicit Bidiagonal(const std::vector<Array>& parts);

  Array times_p(Array b) const;

  Array packed_;
  Array couplings_;  // B's two diagonals, interleaved, and then 0
  Array taus_;
};

// Some of the singular vectors of a matrix of any shape and scale, in two copies of it.
class SingularSpaces {
 public:
  explicit SingularSpaces(const Array& a);

  Array values() const;

  // As Bidiagonal's, for a `count` that is not 0. They reach as far as a square basis on either side.
  Array vectors(Side side, std::int64_t first, std::int64_t count) const;

 private:
  Array reduced(Array a);

  bool is_turned_;
  Array scale_;
  std::optional<QrFactors> tall_;
  Bidiagonal form_;
};

}  // namespace gpulab
