// Where a picture's parts fall on the canvas. Pixels count from the top left corner.
#pragma once

#include "view/scene.hpp"

namespace gpulab::viewing {

// A point in the unit cube, whose sides are the shown intervals of x, y and z.
using CubePoint = std::array<double, 3>;

struct Rect {
  int left = 0;
  int top = 0;
  int width = 1;
  int height = 1;

  int right() const { return left + width; }
  int bottom() const { return top + height; }
};

struct PlotLayout {
  PlotLayout(const Picture& picture, const Settings& settings);

  Point pixel_of(const CubePoint& point) const;

  // In a 2-D picture, how far along `axis` lies a pixel's x or y.
  double fraction_at(Channel axis, double pixel) const;

  bool is_raster;
  bool is_3d;
  bool has_colour_bar;
  bool y_points_down;
  GridEnds ends;  // where a grid has coordinates in place of subscripts

  // The grid that is drawn, which for a volume is one slice.
  int rows;
  int columns;
  int slice = 0;
  int first = 0;
  std::array<int, 2> strides;

  std::array<Interval, channel_count> stored;  // what 0 and 1 stand for in the picture's values
  std::array<Interval, channel_count> shown;

  Rect plot;
  std::array<std::array<double, 4>, 3> projection{};  // from a CubePoint to x, y and depth
};

}  // namespace gpulab::viewing
