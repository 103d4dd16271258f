// Runs the routines over stored pages, by the library or, for many tiny pages, by a kernel.
#pragma once

#include "device/numerics/dense.hpp"

namespace gpulab {

// As numerics::solve_pages, but `a` keeps only the diagonal of its factors.
void solve_pages(const Dense& a, const Dense& b);

// As numerics::gesvd, for pages whose largest elements are near 1.
void decompose_pages(const Dense& a, const Dense& values, const Dense& u, const Dense& v);

}  // namespace gpulab
