// What the iterative methods do with vectors on the device.
#pragma once

#include <complex>
#include <vector>

#include "runtime/array.hpp"

namespace gpulab::iterative {

extern const DeviceLibrary solvers_library;

// One transfer, however many arrays there are.
std::vector<std::complex<double>> read_together(const std::vector<Array>& arrays);

// A vector less its part along orthonormal columns, which is `coordinates + correction`. Projecting twice is
// as accurate as modified Gram-Schmidt, in four products.
struct Orthogonalised {
  Array coordinates, correction, rest, length;
};
Orthogonalised orthogonalised(const Array& columns, const Array& vector);

// The conjugate of `one` times `other`.
Array inner(const Array& one, const Array& other);

Array column_of(const std::vector<double>& numbers);

}  // namespace gpulab::iterative
