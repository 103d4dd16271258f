// Runs a product on stored factors, by the library or, for shapes that it is slow at, by a kernel.
#pragma once

#include "device/numerics/dense.hpp"

namespace gpulab {

void multiply(const Gemm& gemm);

// What `multiply` does on a GPU with single-precision matrices of middling size. Their offsets fit 32 bits.
void multiply_in_tiles(const Gemm& gemm);

// Follows `multiply` where complex factors may act as real, and gives Inf and NaN as real factors would.
void keep_real(const Gemm& gemm);

}  // namespace gpulab
