// Singular vectors of a real bidiagonal matrix, in the memory of one square matrix.
#pragma once

#include "array/linalg/condensed.hpp"

namespace gpulab {

// Those of the `count` singular values from `first`, in descending order. `couplings` has the diagonal and
// the one above it, interleaved, and is scaled. The two sides' vectors pair up.
Array bidiagonal_vectors(const Array& couplings, Side side, std::int64_t first, std::int64_t count);

}  // namespace gpulab
