// The feedback half of an IIR filter.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// y(n) = input(n) - a(2) y(n - 1) - a(3) y(n - 2) - ... along `dimension`, starting from rest.
// `a` has at least two elements. Both have one floating-point type, except that `a` may be real.
Array solve_recurrence(const Array& input, const Array& a, std::size_t dimension);

}  // namespace gpulab
