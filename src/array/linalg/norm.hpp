// Norms of floating-point arrays. None overflows or underflows unless its value does, and NaN wins.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// These two take vectors along each dimension in which `shape` is 1.
Array euclidean_norm(const Array& a, const Shape& shape = {1, 1});
Array vector_norm(const Array& a, double p, const Shape& shape = {1, 1});

// The largest sum of magnitudes in a column of each page, which is not empty.
Array one_norm(const Array& a);

// What users get as a matrix's norm, from the sums along its lines. Octave heeds a NaN only in the
// first, for a sparse matrix and before release 11.
Array largest_line_sum(const Array& sums, bool is_of_sparse = false);

// Of a matrix that is not empty. It declines a p that has no closed form.
Array matrix_norm(const Array& a, double p);

// What the host's vecnorm gives, for any type.
Array line_norms(const Array& source, double order, std::size_t dimension);

}  // namespace gpulab
