#include "view/drawing/marks.hpp"

#include <algorithm>
#include <cmath>

#include "view/drawing/font.hpp"

namespace gpulab::viewing {

void Marks::quadrilateral(const std::array<Point, 4>& corners, const Rgb& rgb) {
  for (const int corner : {0, 1, 2, 2, 3, 0}) {
    const auto [x, y] = corners[corner];
    vertices_.insert(vertices_.end(), {static_cast<float>(x), static_cast<float>(y), rgb[0], rgb[1], rgb[2]});
  }
}

// It covers whole pixels at its ends, so that upright lines are sharp.
void Marks::line(Point from, Point to, const Rgb& rgb) {
  const double centre = std::fmod(scale_ / 2, 1);
  for (Point* end : {&from, &to}) *end = {std::floor(end->x) + centre, std::floor(end->y) + centre};
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (!(length > 0)) return;
  const double x = (to.x - from.x) / length * scale_ / 2;
  const double y = (to.y - from.y) / length * scale_ / 2;
  quadrilateral({{{from.x - x - y, from.y - y + x},
                  {to.x + x - y, to.y + y + x},
                  {to.x + x + y, to.y + y - x},
                  {from.x - x + y, from.y - y - x}}},
                rgb);
}

void Marks::rectangle(const Rect& rect, const Rgb& rgb) {
  const double left = rect.left, right = rect.right(), top = rect.top, bottom = rect.bottom();
  quadrilateral({{{left, top}, {right, top}, {right, bottom}, {left, bottom}}}, rgb);
}

Point Marks::text(std::string_view characters, Point anchor, Point direction, const Rgb& rgb, Role role) {
  if (characters.empty()) return {};
  const Lettering lettering = lettering_of(characters);
  const bool rises = role == Role::rising_label;
  const Point size = {scale_ * (rises ? Lettering::height : lettering.width),
                      scale_ * (rises ? lettering.width : Lettering::height)};
  const double reach = std::max({std::abs(direction.x), std::abs(direction.y), 1e-9});
  const Point corner = {std::round(anchor.x + (direction.x / reach - 1) * size.x / 2),
                        std::round(anchor.y + (direction.y / reach - 1) * size.y / 2)};
  const Point end = {corner.x + size.x + 3 * scale_, corner.y + size.y + scale_};
  const auto collides = [&](const std::array<Point, 2>& other) {
    return corner.x < other[1].x && other[0].x < end.x && corner.y < other[1].y && other[0].y < end.y;
  };
  if (role == Role::number && std::ranges::any_of(written_, collides)) return {};
  written_.push_back({corner, end});
  const auto placed = [&](Point point) {
    if (rises) point = {point.y, lettering.width - point.x};
    return Point{corner.x + scale_ * point.x, corner.y + scale_ * point.y};
  };
  for (const auto& [from, to] : lettering.strokes) line(placed(from), placed(to), rgb);
  return size;
}

}  // namespace gpulab::viewing
