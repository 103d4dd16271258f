// The LU, Cholesky and QR factorisations as arrays. No matrix is empty.
#pragma once

#include "array/linalg/matrix.hpp"
namespace gpulab {

// As getrf leaves them.
struct LuFactors {
  Array packed;
  Array pivots;
};
LuFactors lu_factors(const Array& a);

// Reads the lower triangle. Only that of the factor means anything, and only if `failed_at` is 0. It waits
// for the device.
struct CholeskyFactor {
  Array packed;
  std::int64_t failed_at;
};
CholeskyFactor cholesky_factor(const Array& a);

// op(a) \ b, reading only `triangle`. The two have one type.
Array triangular_solution(const Array& a, Triangle triangle, Transpose transpose, const Array& b);

// As geqrf leaves them.
struct QrFactors {
  Array packed;
  Array tau;

  // The leading `columns` of Q, which are no fewer than the reflectors, and as many rows of R.
  Array q(std::int64_t columns) const;
  Array r(std::int64_t rows) const;

  // Q * b or Q' * b, with the whole of Q, for a matrix that was not wide. `b` has its type.
  Array times(Transpose transpose, const Array& b) const;
};
QrFactors qr_factors(const Array& a);

// `unit` is `a` with each page divided by `scale`, a power of two that brings its largest element near 1.
// A page of zeros has scale 0 and one that is not finite NaN; both become the identity.
struct Scaled {
  Array unit;
  Array scale;
};
Scaled scaled(const Array& a);
Array scaled_by(const Array& a, const Array& scale);

}  // namespace gpulab
