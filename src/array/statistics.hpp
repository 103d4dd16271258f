// Weighted sums and means over each dimension in which a shape is 1.
#pragma once

#include <optional>

#include "runtime/array.hpp"

namespace gpulab {

class Averager {
 public:
  // With `omit_nan`, an element at which `data` or its weight is NaN counts in no result.
  Averager(const Array& data, Shape shape, bool omit_nan, std::optional<Array> weights = {});

  // The terms have the size of the data, and a floating-point type.
  Array sum(Array terms) const;
  Array mean(const Array& terms) const;

  // One element has a variance of 0, and none of NaN.
  Array unbiased_mean(const Array& terms) const;

 private:
  Shape shape_;
  std::optional<Array> weights_;
  std::optional<Array> omitted_;
  Array total_;
};

}  // namespace gpulab
