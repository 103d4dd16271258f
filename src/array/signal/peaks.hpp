// The local maxima of a real floating-point column, and their shapes. A NaN is no peak, nor is its neighbour.
#pragma once

#include <optional>
#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// Logical: whether each sample starts a run of equal samples that is above the samples on both sides.
Array peak_starts(const Array& signal);

// The prominences of the peaks at the one-based doubles `peaks`, and their widths at half of that. Widths are
// measured in samples, or in the doubles `positions`.
std::vector<Array> peak_shapes(const Array& signal, const Array& peaks,
                               const std::optional<Array>& positions);

}  // namespace gpulab
