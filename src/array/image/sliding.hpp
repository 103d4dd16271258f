// Weighted sums, minima and maxima over a window that slides across a padded array. No padded copy is made.
#pragma once

#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// What lies outside an array.
struct Surround {
  enum class Rule : std::uint8_t { value, replicate, symmetric, circular };

  Rule rule = Rule::value;
  Scalar value;  // it is converted to the array's class
};

// A tap that is zero is no part of the window, so it passes on no NaN.
struct WindowTaps {
  Shape shape;
  std::vector<double> weights;

  static WindowTaps along(std::size_t dimension, std::vector<double> weights);
};

// The results' shape, and how far before the array's first element the first window starts.
struct WindowPositions {
  Shape shape;
  Extents before;  // those left out are 0
};

// The extremes pass over NaN, and are the class's own extreme where a window holds nothing else.
enum class WindowBlend : std::uint8_t { sum, least, greatest };

// The value that never changes a blend.
Scalar neutral_value(WindowBlend blend, ElementType type);

// The window is the product of `factors`, of which no two extend along the same dimension. Sums are formed in
// floating point, and then converted to `type`; for extremes that is the array's own. `array` is not empty.
Array slide_window(const Array& array, WindowBlend blend, std::vector<WindowTaps> factors,
                   const WindowPositions& positions, const Surround& surround, ElementType type);

}  // namespace gpulab
