// Direct convolution in any number of dimensions.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// Whether a tap that is zero passes on a NaN or an Inf of the signal. The host's conv2 skips such taps.
enum class ZeroTaps : std::uint8_t { skipped, multiplied };

// The part of the full convolution that has `shape` and starts at the zero-based subscripts `start`,
// of which those left out are 0. Both arrays have floating-point types of one precision.
Array convolve(const Array& signal, const Array& taps, const Shape& shape, const Extents& start,
               ZeroTaps zeros);

enum class Part : std::uint8_t { full, same, valid };

// As the host's convn.
Array convolve_part(const Array& signal, const Array& taps, Part part);

}  // namespace gpulab
