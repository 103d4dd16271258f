// Runs the routines over stored pages, by the library or, for many tiny pages, by a kernel.
#pragma once

#include "device/factorisations.hpp"

namespace gpulab {

// As Factorisations::solve_pages, but `a` keeps only the diagonal of its factors.
void solve_pages(const Dense& a, const Dense& b);

// As Factorisations::gesvd, for pages whose largest elements are near 1.
void decompose_pages(const Dense& a, const Dense& values, const Dense& u, const Dense& v);

}  // namespace gpulab
