// Linear systems and inverses, with the host's warning for a singular matrix. These wait for the device.
#pragma once

#include "array/linalg/square_system.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// a \ b for floating-point matrices with as many rows. Where no x or many fit, it is the shortest of
// those that fit best.
Array solution(const Array& a, const Array& b);

// b / a
Array right_solution(const Array& b, const Array& a);

// Infinite throughout if `a` is exactly singular.
Array inverse(const Array& a);

// The same with no warning, for a matrix that has been factored and whose condition is known.
Array inverse_of(const SquareSystem& system, const Array& a, double rcond);

// This one does not wait.
Array determinant(const Array& a);

}  // namespace gpulab
