// What a view shows and how: all that the interpreter's thread shares with the thread that draws.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::viewing {

enum class Kind : std::uint8_t { image, volume, line, points, surface };

// What a value decides: a place along an axis, or a colour.
enum Channel : std::uint8_t { along_x, along_y, along_z, colour, channel_count };

struct Interval {
  double low = 0;
  double high = 1;

  // Halves, because the whole may overflow.
  double half_span() const { return high / 2 - low / 2; }
  double fraction_of(double value) const { return (value / 2 - low / 2) / half_span(); }
  double at(double fraction) const { return low + half_span() * fraction + half_span() * fraction; }
};

// The coordinates of a grid's first and last column, and row. Either may fall.
using GridEnds = std::array<std::optional<Interval>, 2>;

struct Point {
  double x = 0;
  double y = 0;
};

// Describes a run of floats, in which 0 and 1 stand for the ends of each channel's interval.
struct Picture {
  static constexpr int absent = -1;

  Kind kind = Kind::image;
  bool true_colour = false;
  std::array<int, 3> extents = {0, 0, 1};
  std::array<int, channel_count> offsets = {absent, absent, absent, absent};
  std::array<Interval, channel_count> intervals;
  GridEnds ends = {};

  bool has(Channel channel) const { return offsets[channel] != absent; }
};

// How a frame's floats lie on the device: in pieces that go to OpenGL one at a time. A word follows each, its
// stamp, which no earlier piece had and which shows that the piece arrived.
struct Pieces {
  static constexpr std::size_t most_values = std::size_t{17} << 18;  // over 2048 by 2048

  std::size_t values = 0;
  unsigned first_stamp = 0;

  // The last may be empty.
  std::size_t count() const { return values / most_values + 1; }
  std::size_t words() const { return values + count(); }

  static std::size_t first_value(std::size_t piece) { return piece * most_values; }
  std::size_t length(std::size_t piece) const { return std::min(values - first_value(piece), most_values); }
  static std::size_t word_of(std::size_t value) { return value + value / most_values; }
  unsigned stamp(std::size_t piece) const { return first_stamp + static_cast<unsigned>(piece); }
};

// The words are on the device, and stay there for as long as this is held.
struct Frame {
  Picture picture;
  Pieces pieces;
  const float* words = nullptr;
};

struct Camera {
  static constexpr double least_zoom = 1.0 / 16;
  static constexpr double most_zoom = 65536;

  double zoom = 1;
  Point pan;  // rightwards and upwards, in widths and heights of the plot
  double azimuth = -37.5;
  double elevation = 30;
};

enum class Aspect : std::uint8_t { automatic, equal, fill };

struct Settings {
  static constexpr std::string_view no_title = "gpulab";

  std::string title{no_title};
  std::array<std::string, channel_count> labels;
  GridEnds ends;                      // for arrays that came with none
  std::optional<bool> y_points_down;  // by default it does in an image
  Aspect aspect = Aspect::automatic;
  int scale = 1;
  std::array<int, 2> size = {800, 600};
  bool axes = true;
  std::vector<float> colour_map = {0, 1, 0, 1, 0, 1};  // the reds, then the greens, then the blues
  std::array<std::optional<Interval>, channel_count> limits;
  double point_size = 3;
  int slice_dimension = 2;
  std::optional<int> slice;  // zero-based; without it, the one that fftshift puts the origin in
  Camera camera;
};

struct Scene {
  std::mutex mutex;  // held only to read or write these, and never while drawing

  Settings settings;
  Picture picture;                       // of the latest update
  std::shared_ptr<const Frame> waiting;  // the latest update, until it is taken to be drawn
  bool stale = true;
  bool open = true;

  std::string renderer;
  bool interop = false;
  std::int64_t frames_drawn = 0;
  std::exception_ptr failure;  // of a drawing that nobody was waiting for
};

}  // namespace gpulab::viewing
