#include "view/drawing/axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gpulab::viewing {
namespace {

constexpr Rgb dark = {0.15F, 0.15F, 0.15F};
constexpr Rgb faint = {0.88F, 0.88F, 0.88F};
constexpr Rgb white = {1, 1, 1};
constexpr double tick_length = 4;

struct Tick {
  double value;
  std::string label;
};

// Multiples of 1, 2 or 5 times a power of ten, no closer than `spacing` on an axis of `length` pixels.
std::vector<Tick> ticks_in(Interval interval, double length, double spacing, double least_step = 0) {
  if (interval.low > interval.high) std::swap(interval.low, interval.high);
  const double wanted =
      std::max(interval.half_span() / std::clamp(length / spacing, 2.0, 40.0) * 2, least_step);
  const double decade = std::pow(10, std::floor(std::log10(wanted)));
  const double ratio = wanted / decade;
  const double step = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
  const double steps_from_zero = std::max(std::abs(interval.low), std::abs(interval.high)) / step;
  if (!std::isnormal(step) || !(steps_from_zero < 1e15)) return {};
  const int digits = std::max(6, static_cast<int>(std::log10(steps_from_zero + 1)) + 2);
  std::vector<Tick> ticks;
  for (double multiple = std::ceil(interval.low / step); multiple * step <= interval.high; ++multiple) {
    const double value = multiple * step + 0.0;  // not -0
    ticks.push_back({value, fmt::format("{:.{}g}", value, digits)});
  }
  return ticks;
}

// Subscripts are whole numbers.
double least_step(const Picture& picture, const PlotLayout& layout, Channel axis) {
  return picture.has(axis) || layout.ends[axis] ? 0 : 1;
}

Point beyond(const Marks& marks, Point from, Point outwards, double far) {
  return {from.x + far * marks.scale() * outwards.x, from.y + far * marks.scale() * outwards.y};
}

// Gives how far outwards the number reaches, before scaling.
double draw_tick(Marks& marks, const Tick& tick, Point at, Point outwards) {
  marks.line(at, beyond(marks, at, outwards, tick_length), dark);
  const Point size = marks.text(tick.label, beyond(marks, at, outwards, 2 * tick_length), outwards, dark,
                                Marks::Role::number);
  return 2 * tick_length + (size.x * std::abs(outwards.x) + size.y * std::abs(outwards.y)) / marks.scale();
}

// Beside the numbers of an axis, which `reach` so far from its `middle`.
void draw_label(Marks& marks, std::string_view text, Point middle, Point outwards, double reach) {
  const bool rises = std::abs(outwards.y) < 0.1;
  marks.text(text, beyond(marks, middle, outwards, reach + 10), outwards, dark,
             rises ? Marks::Role::rising_label : Marks::Role::label);
}

void outline(Marks& marks, const Rect& rect) {
  const auto rim = static_cast<int>(marks.scale());
  marks.rectangle({rect.left - rim, rect.top - rim, rect.width + 2 * rim, rect.height + 2 * rim}, dark);
  marks.rectangle(rect, white);
}

void axes_2d(Marks& marks, const Picture& picture, const Settings& settings, const PlotLayout& layout) {
  const Rect& plot = layout.plot;
  outline(marks, plot);
  for (const Channel axis : {along_x, along_y}) {
    const bool across = axis == along_x;
    const double start = across ? plot.left : plot.top;
    const double length = across ? plot.width : plot.height;
    const Interval& shown = layout.shown[axis];
    const Interval visible = {shown.at(layout.fraction_at(axis, start)),
                              shown.at(layout.fraction_at(axis, start + length))};
    const Point outwards = across ? Point{0, 1} : Point{-1, 0};
    const auto on_axis = [&](double at) {
      return across ? Point{at, 0.0 + plot.bottom()} : Point{plot.left - 1.0, at};
    };
    const double spacing = (across ? 72 : 48) * marks.scale();
    double reach = 0;
    for (const Tick& tick : ticks_in(visible, length, spacing, least_step(picture, layout, axis))) {
      const double at = start + std::min(visible.fraction_of(tick.value) * length, length - 1);
      if (across) {
        marks.line({at, 0.0 + plot.top}, {at, plot.bottom() - 1.0}, faint);
      } else {
        marks.line({0.0 + plot.left, at}, {plot.right() - 1.0, at}, faint);
      }
      reach = std::max(reach, draw_tick(marks, tick, on_axis(at), outwards));
    }
    draw_label(marks, settings.labels[axis], on_axis(start + length / 2), outwards, reach);
  }
}

CubePoint with(CubePoint point, std::size_t axis, double value) {
  point[axis] = value;
  return point;
}

// The grid lies on the three faces that meet in the farthest corner.
void axes_3d(Marks& marks, const Picture& picture, const Settings& settings, const PlotLayout& layout) {
  CubePoint far;
  for (std::size_t axis = 0; axis < 3; ++axis) far[axis] = layout.projection[2][axis] > 0 ? 1 : 0;
  for (const Channel axis : {along_x, along_y, along_z}) {
    // Two edges of those faces run along the axis and lie on the outline. One of them takes the numbers.
    const std::size_t second = (axis + 1) % 3;
    const std::size_t third = (axis + 2) % 3;
    const std::array edges = {with(far, second, 1 - far[second]), with(far, third, 1 - far[third])};
    const auto at = [&](const CubePoint& edge, double part) {
      return layout.pixel_of(with(edge, axis, part));
    };
    const bool first =
        axis == along_z ? at(edges[0], 0).x < at(edges[1], 0).x : at(edges[0], 0).y > at(edges[1], 0).y;
    const CubePoint& numbered = edges[first ? 0 : 1];

    const Point start = at(numbered, 0);
    const Point end = at(numbered, 1);
    const double length = std::hypot(end.x - start.x, end.y - start.y);
    if (length < 24) continue;  // seen end on
    Point outwards = {(end.y - start.y) / length, (start.x - end.x) / length};
    const Point middle = layout.pixel_of({0.5, 0.5, 0.5});
    if (outwards.x * (start.x - middle.x) + outwards.y * (start.y - middle.y) < 0)
      outwards = {-outwards.x, -outwards.y};

    for (const CubePoint& edge : {far, edges[0], edges[1]}) marks.line(at(edge, 0), at(edge, 1), faint);
    double reach = 0;
    for (const Tick& tick :
         ticks_in(layout.shown[axis], length, 44 * marks.scale(), least_step(picture, layout, axis))) {
      const double part = layout.shown[axis].fraction_of(tick.value);
      for (const CubePoint& edge : edges) marks.line(at(far, part), at(edge, part), faint);
      reach = std::max(reach, draw_tick(marks, tick, at(numbered, part), outwards));
    }
    draw_label(marks, settings.labels[axis], at(numbered, 0.5), outwards, reach);
    marks.line(start, end, dark);
  }
}

void colour_bar(Marks& marks, const Settings& settings, const PlotLayout& layout) {
  const Rect& plot = layout.plot;
  const int inset = layout.is_3d ? plot.height / 8 : 0;
  const Rect bar{plot.right() + 20 * settings.scale, plot.top + inset, 16 * settings.scale,
                 plot.height - 2 * inset};
  marks.rectangle({bar.left - settings.scale, 0, settings.size[0], settings.size[1]}, white);
  outline(marks, bar);
  const std::vector<float>& map = settings.colour_map;
  const std::size_t count = map.size() / 3;
  for (int row = 0; row < bar.height; ++row) {
    const auto entry = static_cast<std::size_t>((row + 0.5) / bar.height * static_cast<double>(count));
    marks.rectangle({bar.left, bar.bottom() - 1 - row, bar.width, 1},
                    {map[entry], map[entry + count], map[entry + 2 * count]});
  }
  double reach = 0;
  for (const Tick& tick : ticks_in(layout.shown[colour], bar.height, 48 * marks.scale())) {
    const double height = layout.shown[colour].fraction_of(tick.value) * (bar.height - 1);
    reach = std::max(reach, draw_tick(marks, tick, {0.0 + bar.right(), bar.bottom() - 0.5 - height}, {1, 0}));
  }
  draw_label(marks, settings.labels[colour], {0.0 + bar.right(), bar.top + bar.height / 2.0}, {1, 0}, reach);
}

}  // namespace

Marks axes_of(const Picture& picture, const Settings& settings, const PlotLayout& layout) {
  Marks marks(settings.scale);
  (layout.is_3d ? axes_3d : axes_2d)(marks, picture, settings, layout);
  if (layout.has_colour_bar) colour_bar(marks, settings, layout);
  std::string heading = settings.title == Settings::no_title ? "" : settings.title;
  if (picture.kind == Kind::volume) {
    heading += fmt::format("{}{}/{}", heading.empty() ? "" : "  ", layout.slice + 1,
                           picture.extents[settings.slice_dimension]);
  }
  marks.text(heading, {layout.plot.left + layout.plot.width / 2.0, layout.plot.top - 10 * marks.scale()},
             {0, -1}, dark, Marks::Role::label);
  return marks;
}

}  // namespace gpulab::viewing
