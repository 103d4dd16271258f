// Singular value decompositions, page by page. A page that is not finite has NaN for its values.
#pragma once

#include "array/slices.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// a = u * diag(values) * v', where `values` is a column that descends.
struct Svd {
  Array u;
  Array values;
  Array v;
};
Svd svd_of(const Array& a, bool economy);
Array singular_values(const Array& a);

// The largest singular value of a matrix that is not empty.
Array spectral_norm(const Array& a);

// The shortest x that makes a * x - b as short as it can be, ignoring what is rounding in `a`.
Array shortest_solution(const Array& a, const Array& b);

inline Array largest_of(const Array& singular) { return slice(singular, 0, 0, 1); }

// 1 / values, or 0 for those under `tolerance`.
Array inverted(const Array& values, const Array& tolerance);

}  // namespace gpulab
