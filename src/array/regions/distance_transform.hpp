// The exact distance from each pixel to the nearest one that is set.
#pragma once

#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// distance_transform.cuh has these in the same order.
enum class PixelMetric : std::uint8_t { euclidean, cityblock, chessboard, quasi_euclidean };

// `image` is logical, of at most `most_numbered_pixels`, and a matrix for the last metric. The distances are
// singles. With `with_positions`, a second result has the one-based uint32 position of a nearest pixel, or 0.
std::vector<Array> distance_transform(const Array& image, PixelMetric metric, bool with_positions);

}  // namespace gpulab
