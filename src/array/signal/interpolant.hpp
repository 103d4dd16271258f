// Interpolation on a rectangular grid of any rank, behind interp1, interp2, interp3 and interpn.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "array/libraries.hpp"
#include "runtime/array.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view grid_axis_cuh;
}

inline constexpr DeviceLibrary grid_axis_library{&embedded::grid_axis_cuh, &numbers_library};

// Those before `linear` pick one sample.
enum class Method : std::uint8_t { nearest, previous, next, linear, pchip, makima, spline, convolution };

struct GridAxis {
  std::int64_t count;           // at least 2
  std::optional<Array> points;  // rising or falling; none for 1, 2, 3, ...
  Array queries;                // of the points' type; they expand to the shape of all the queries
};

struct Interpolant {
  Method method;
  Array values;  // the axes' dimensions come first, and any others are pages that are treated alike
  std::vector<GridAxis> axes;
  Shape shape;  // of the results. With pages, queries are a column and the results have a column for each
  std::optional<Array> outside;  // a scalar of the values' type; none to extrapolate
  bool by_weights = false;       // see `blend` in grid_axis.cuh
};

Array interpolate(const Interpolant& interpolant);

// The methods that do not fuse, with no regard to what lies outside the grid.
Array sum_patches(const Interpolant& interpolant);

// What stands for "no value": Octave's NA, which to MATLAB is a NaN like any other.
Array missing_value(ElementType type);

// `array`, which is an error of `function` to read if `faulty` is true anywhere. Both texts are literals.
Array guarded(const Array& array, const Array& faulty, std::string_view function, std::string_view message);

}  // namespace gpulab
