// The connected regions of a logical matrix, of at most `most_numbered_pixels`.
#pragma once

#include <span>

#include "runtime/array.hpp"

namespace gpulab {

// Pixels that share a side always touch. These say whether those that share a corner do.
struct Corners {
  bool falling;  // as along the main diagonal
  bool rising;
};

struct Labelled {
  Array labels;  // doubles: 0 for the background, and regions from 1 in the order of their first pixels
  Array count;
};

// With `by_branches`, each run of pixels down a column joins only the first that its top touches on the left.
Labelled label_regions(const Array& image, Corners corners, bool by_branches);

// Merges `count` branches on the host, a pair at a time; each pair keeps its winner's position in the order.
// The labels are a column with that of the background first, and then each branch's.
Labelled number_merged_branches(std::int64_t count, std::span<const double> losers,
                                std::span<const double> winners);

// The regions that have a pixel in `marker`, which is logical and has the image's shape.
Array marked_regions(const Array& image, const Array& marker, Corners corners);

}  // namespace gpulab
