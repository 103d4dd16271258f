// Fourier transforms. Padding, conversion and the inverse's scaling fuse into the neighbouring kernels.
#pragma once

#include "device/numerics/fft.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// The spectrum of real data is exactly symmetric, and the inverse of such a spectrum exactly real.
// `dimensions` is ascending and has no gaps. The result is held as complex.
Array transform_along(const Array& array, const SmallVector<std::size_t>& dimensions, FftDirection direction,
                      bool may_be_real_data);

// Cuts or pads with zeros at the end of each dimension.
Array resized(const Array& array, const Shape& shape);

// The real part of this array's inverse transform is what the first half along `dimension` implies.
Array first_half_doubled(const Array& array, std::size_t dimension);

}  // namespace gpulab
