// Lines, rectangles and text as a list of coloured triangles.
#pragma once

#include <string_view>
#include <vector>

#include "view/plot_layout.hpp"

namespace gpulab::viewing {

using Rgb = std::array<float, 3>;

class Marks {
 public:
  static constexpr int floats_per_vertex = 5;  // x, y and the colour

  // A number that would run into earlier text is left out. A rising label reads upwards.
  enum class Role : std::uint8_t { number, label, rising_label };

  // Lines are `scale` pixels wide, and text is that many times its least size.
  explicit Marks(int scale) : scale_(scale) {}
  double scale() const { return scale_; }

  void line(Point from, Point to, const Rgb& rgb);
  void rectangle(const Rect& rect, const Rgb& rgb);

  // Writes next to `anchor`, on the side that `direction` points to, and gives the width and height taken.
  Point text(std::string_view characters, Point anchor, Point direction, const Rgb& rgb, Role role);

  const std::vector<float>& vertices() const { return vertices_; }

 private:
  void quadrilateral(const std::array<Point, 4>& corners, const Rgb& rgb);

  double scale_;
  std::vector<float> vertices_;
  std::vector<std::array<Point, 2>> written_;  // opposite corners
};

}  // namespace gpulab::viewing
