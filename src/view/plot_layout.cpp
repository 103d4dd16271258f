#include "view/plot_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gpulab::viewing {
namespace {

constexpr int label_room = 84;
constexpr int colour_bar_room = 116;
constexpr int margin = 32;
constexpr int line_of_text = 20;

// Past this an image is stretched, since square pixels would leave a sliver.
constexpr double most_slender = 16;

Rect plot_rect(const PlotLayout& layout, const Settings& settings) {
  const auto [width, height] = settings.size;
  if (!settings.axes) return {0, 0, width, height};
  const auto border = [&](int least, Channel labelled) {
    return settings.scale * (least + (settings.labels[labelled].empty() ? 0 : line_of_text));
  };
  const int left = layout.is_3d ? 0 : border(label_room, along_y);
  const int right = layout.has_colour_bar ? border(colour_bar_room, colour) : settings.scale * margin;
  const int above = layout.is_3d && settings.title == Settings::no_title ? 0 : settings.scale * margin;
  const int below = layout.is_3d ? 0 : border(margin, along_x);
  const Rect room{left, above, std::max(1, width - left - right), std::max(1, height - above - below)};
  const double aspect = layout.shown[along_x].half_span() / layout.shown[along_y].half_span();
  // Coordinates may be in different units, such as seconds and hertz.
  const bool has_square_cells = layout.is_raster && !layout.ends[along_x] && !layout.ends[along_y] &&
                                aspect <= most_slender && aspect >= 1 / most_slender;
  const bool is_equal =
      settings.aspect == Aspect::automatic ? has_square_cells : settings.aspect == Aspect::equal;
  if (!is_equal || layout.is_3d || !std::isnormal(aspect)) return room;
  const int across = static_cast<int>(std::clamp<double>(room.height * aspect, 1, room.width));
  const int down = static_cast<int>(std::clamp<double>(room.width / aspect, 1, room.height));
  return {room.left + (room.width - across) / 2, room.top + (room.height - down) / 2, across, down};
}

// An image's cells reach half a step beyond the centres of the first and the last.
Interval grid_interval(const std::optional<Interval>& ends, int count, bool has_cells) {
  const Interval centres = ends.value_or(Interval{1, std::max<double>(count, has_cells ? 1 : 2)});
  if (!has_cells) return centres;
  if (count < 2) return {centres.low - 0.5, centres.low + 0.5};
  const double half_step = centres.half_span() / (count - 1);
  return {centres.low - half_step, centres.high + half_step};
}

// How far a step along each axis moves a point rightwards, downwards and away.
std::array<CubePoint, 3> directions(const PlotLayout& layout, const Camera& camera) {
  const Rect& plot = layout.plot;
  if (!layout.is_3d) {
    constexpr double clear_of_the_frame = 0.96;
    const double zoom = camera.zoom * (layout.is_raster ? 1 : clear_of_the_frame);
    return {
        {{plot.width * zoom, 0, 0}, {0, plot.height * (layout.y_points_down ? zoom : -zoom), 0}, {0, 0, 0}}};
  }
  const double turn = camera.azimuth * std::numbers::pi / 180;
  const double tilt = camera.elevation * std::numbers::pi / 180;
  const double side = 0.57 * std::min(plot.width, plot.height) * camera.zoom;  // fits at any angle
  const CubePoint away = {-std::sin(turn), std::cos(turn), 0};
  return {{{side * std::cos(turn), side * std::sin(turn), 0},
           {-side * std::sin(tilt) * away[0], -side * std::sin(tilt) * away[1], -side * std::cos(tilt)},
           {std::cos(tilt) * away[0], std::cos(tilt) * away[1], -std::sin(tilt)}}};
}

}  // namespace

PlotLayout::PlotLayout(const Picture& picture, const Settings& settings)
    : is_raster(picture.kind == Kind::image || picture.kind == Kind::volume),
      is_3d(picture.has(along_z)),
      has_colour_bar(picture.has(colour) && !picture.true_colour),
      y_points_down(settings.y_points_down.value_or(is_raster)),
      stored(picture.intervals) {
  const auto& extents = picture.extents;
  const std::array steps = {1, extents[0], extents[0] * extents[1]};
  const int across = picture.kind == Kind::volume ? settings.slice_dimension : 2;
  const int down = across == 0 ? 1 : 0;
  const int along = across == 2 ? 1 : 2;
  rows = extents[down];
  columns = extents[along];
  strides = {steps[down], steps[along]};
  if (picture.kind == Kind::volume) {
    slice = std::min(settings.slice.value_or(extents[across] / 2), extents[across] - 1);
    first = slice * steps[across];
  }

  for (const Channel axis : {along_x, along_y}) {
    if (picture.has(axis)) continue;
    ends[axis] = picture.ends[axis] ? picture.ends[axis] : settings.ends[axis];
    const int count = axis == along_x && picture.kind != Kind::line ? columns : rows;
    stored[axis] = grid_interval(ends[axis], count, is_raster);
  }
  for (int channel = 0; channel < channel_count; ++channel) {
    const auto [low, high] = std::minmax(stored[channel].low, stored[channel].high);
    shown[channel] = settings.limits[channel].value_or(Interval{low, high});
  }

  plot = plot_rect(*this, settings);
  const Point pan = settings.camera.pan;
  const CubePoint middle = {plot.left + plot.width * (0.5 + pan.x), plot.top + plot.height * (0.5 - pan.y),
                            0};
  const auto moves = directions(*this, settings.camera);
  for (std::size_t row = 0; row < 3; ++row) {
    const auto [x, y, z] = moves[row];
    projection[row] = {x, y, z, middle[row] - (x + y + z) / 2};
  }
}

Point PlotLayout::pixel_of(const CubePoint& point) const {
  const auto apply = [&](const std::array<double, 4>& row) {
    return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
  };
  return {apply(projection[0]), apply(projection[1])};
}

double PlotLayout::fraction_at(Channel axis, double pixel) const {
  return (pixel - projection[axis][3]) / projection[axis][axis];
}

}  // namespace gpulab::viewing
