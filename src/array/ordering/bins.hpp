// Counts, sums and extremes of the elements that fall in each bin of an array.
#pragma once

#include <string>

#include "runtime/array.hpp"

namespace gpulab {

class Bins {
 public:
  // `positions` has each element's zero-based int64 position in `shape`, or -1 for none.
  Bins(const Array& positions, Shape shape);

  // Each line of `positions` along `dimension` has `count` bins of its own, and holds positions among those.
  Bins(const Array& positions, std::size_t dimension, std::int64_t count);

  Array counts() const;

  // `values` has one for each element. Sums are of floats, and are made in double precision.
  Array sums(const Array& values) const;

  // Of real values, ignoring NaN. It means nothing in a bin with no element.
  Array extremes(const Array& values, bool largest) const;

 private:
  Array fill(const std::string& rule, ElementType type, const Array* values) const;

  Array positions_;
  Shape shape_;
  Extents lines_ = {0, 0, 0};  // as in kernels/fill_bins.cuh
};

}  // namespace gpulab
