#include "view/packing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "builtins/realness.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"
#include "view/grid_ends.hpp"

namespace gpulab::viewing {
namespace {

// What one OpenGL buffer texture holds on current drivers: a cube of 512.
constexpr std::int64_t most_values = std::int64_t{1} << 27;

void check_count(std::int64_t count) {
  if (count > most_values) {
    fail("view:tooLarge",
         "gpulab.view: shows at most {} values, got {}. Show a part, as in x(1:4:end, 1:4:end)", most_values,
         count);
  }
}

void check_data(std::span<const Value> data) {
  std::int64_t count = 0;
  for (const Value& value : data) {
    if (!has_elements(value) || std::holds_alternative<std::string>(value))
      fail("view:badData", "gpulab.view: shows full numeric and logical arrays, got {}", describe(value));
    count += shape_of(value).count();
  }
  check_count(count);
}

void require(bool holds, std::string_view rule, std::span<const Value> data) {
  if (holds) return;
  std::string got;
  for (const Value& value : data) got += (got.empty() ? "" : " and ") + describe(value);
  fail("view:badData", "gpulab.view: {}, got {}", rule, got);
}

bool is_list_of(const Shape& shape, std::int64_t count) {
  return shape.count() == count && (shape.is_vector() || count == 0);
}

// Stored first, so that the kernels which follow are the same whatever expression made the array.
Array stored(const Value& value) {
  Array array = to_array(value);
  evaluate(array);
  return array;
}

Array real_column(const Array& array) {
  const Array column = array.reshaped({array.count(), 1});
  if (!is_complex(array.type())) return convert(column, ElementType::float64);
  const Array sizes = op::abs(column);
  return convert(may_be_real(array) ? where(acts_as_real(array), real_part(column), sizes) : sizes,
                 ElementType::float64);
}

Interval finite_range(const Array& array) {
  if (array.count() == 0) return {};
  const auto extreme = [&](auto of_all) {
    const Array nothing = filled(Scalar::of(ElementType::float64, std::nan("")));
    const Array result = [&] {  // No intermediate may be held while it runs, or that would be stored too.
      const Array values = real_column(array);
      return of_all(where(op::isfinite(values), values, nothing));
    }();
    return read_number(result);
  };
  const Interval range{extreme(min_of_all), extreme(max_of_all)};
  if (std::isnan(range.low)) return {};
  if (range.half_span() > 0) return range;
  constexpr double largest = std::numeric_limits<double>::max();
  const double margin = std::max(1.0, std::abs(range.low) / 1024);
  return {std::max(range.low - margin, -largest), std::min(range.high + margin, largest)};
}

Interval full_brightness(ElementType type) {
  if (type == ElementType::uint8) return {0, 255};
  return {0, type == ElementType::uint16 ? 65535.0 : 1.0};
}

struct Part {
  Channel channel;
  Array array;
};

struct Parts {
  Shape extents;
  std::vector<Part> list;
  GridEnds ends = {};
};

Parts parts_of_line(std::span<const Value> data) {
  Shape shape = shape_of(data.back());
  if (shape.is_vector()) shape = {shape.count(), 1};
  require(shape.rank() == 2 && (data.size() == 1 || is_list_of(shape_of(data[0]), shape[0])),
          "lines take Y or X, Y, where Y has a column for each line and X a value for each row", data);
  Parts parts{shape, {{along_y, stored(data.back())}}};
  if (data.size() == 2) parts.list.push_back({along_x, stored(data[0])});
  return parts;
}

Parts parts_of_points(std::span<const Value> data) {
  const Shape shape = shape_of(data[0]);
  require(shape.rank() == 2 && (shape[1] == 2 || shape[1] == 3) && !is_complex(type_of(data[0])) &&
              (data.size() == 1 || is_list_of(shape_of(data[1]), shape[0])),
          "points take P or P, C, where P is real with 2 or 3 columns and C has a value for each row", data);
  const Array coordinates = stored(data[0]);
  Parts parts{{shape[0], 1}, {}};
  for (int axis = 0; axis < shape[1]; ++axis)
    parts.list.push_back({Channel(axis), slice(coordinates, 1, axis, 1)});
  if (data.size() == 2) parts.list.push_back({colour, stored(data[1])});
  return parts;
}

// Gives the grid of `parts` the coordinates data[axis]: a list, or a matrix as from meshgrid.
void add_coordinates(Parts& parts, Kind kind, Channel axis, std::span<const Value> data) {
  const std::size_t dimension = axis == along_x ? 1 : 0;
  const Shape grid{parts.extents[0], parts.extents[1]};
  const Shape shape = shape_of(data[axis]);
  const bool is_list = is_list_of(shape, grid[dimension]) || is_list_of(shape, 2);
  require(
      !is_complex(type_of(data[axis])) && (is_list || shape == grid),
      "X, Y, Z takes a real X for each column of Z and a Y for each row, or [first last], or matrices like Z",
      data);
  if (grid.count() == 0) return;
  if (is_list) parts.ends[axis] = even_ends(numbers_of(data[axis]));
  if (parts.ends[axis]) return;
  const Array all = stored(data[axis]);
  if (!is_list) {
    const Array first = slice(all, 1 - dimension, 0, 1);
    if (read_number(count_nonzero(!equals(all, first))) == 0) parts.ends[axis] = even_ends(numbers_of(first));
    if (parts.ends[axis]) return;
  }
  require(kind == Kind::surface && (!is_list || shape.count() == grid[dimension]),
          "an image's X and Y must be finite and evenly spaced. A 'surface' with 'Angles', [0 90] takes any",
          data);
  parts.list.push_back(
      {axis, is_list ? expand(all.reshaped(Shape{1, 1}.with(dimension, shape.count())), grid) : all});
}

Parts parts_of(Kind kind, std::span<const Value> data) {
  if (data.size() == 3) {
    require(kind != Kind::line && kind != Kind::points, "X, Y, Z makes an image, a volume or a surface",
            data);
    Parts parts = parts_of(kind, data.last(1));
    for (const Channel axis : {along_x, along_y}) add_coordinates(parts, kind, axis, data);
    return parts;
  }
  if (kind == Kind::line) return parts_of_line(data);
  if (kind == Kind::points) return parts_of_points(data);
  const Shape shape = shape_of(data[0]);
  const bool single = data.size() == 1 && shape.rank() <= 3;
  if (kind == Kind::surface) {
    require(single && shape[2] == 1 && shape[0] > 1 && shape[1] > 1,
            "a surface takes one matrix of at least 2x2", data);
    return {shape, {{along_z, stored(data[0])}}};
  }
  if (kind == Kind::image) {
    require(single && (shape[2] == 1 || shape[2] == 3), "an image takes one MxN or MxNx3 array", data);
  }
  require(single, "a volume takes one array of up to three dimensions", data);
  return {shape, {{colour, stored(data[0])}}};
}

Packed allocate_stamped(const Picture& picture, std::size_t values) {
  static unsigned next_stamp = 1;
  const Pieces pieces{values, next_stamp};
  next_stamp += pieces.count();
  Packed packed{picture, pieces, allocate_under_pressure(pieces.words() * sizeof(float))};
  for (std::size_t piece = 0; piece < pieces.count(); ++piece) {
    const unsigned stamp = pieces.stamp(piece);
    const std::size_t word = Pieces::word_of(Pieces::first_value(piece)) + pieces.length(piece);
    device().upload(static_cast<float*>(packed.words.data()) + word, &stamp, sizeof stamp);
  }
  return packed;
}

// Makes `fractions` the values from `first` on, round the stamps.
void store_values(const Packed& packed, std::size_t first, const Array& fractions) {
  const auto* source = static_cast<const float*>(lend_for_reading(fractions));
  const std::size_t end = first + fractions.count();
  for (std::size_t value = first; value < end;) {
    const std::size_t run = std::min(end - value, Pieces::most_values - value % Pieces::most_values);
    device().copy(static_cast<float*>(packed.words.data()) + Pieces::word_of(value), source + (value - first),
                  run * sizeof(float));
    value += run;
  }
}

}  // namespace

Kind kind_for(std::span<const Value> data) {
  check_data(data);
  const Shape shape = shape_of(data.back());
  if (data.size() == 2 || (data.size() == 1 && shape.is_vector() && !shape.is_scalar())) return Kind::line;
  return shape[2] == 1 || shape[2] == 3 ? Kind::image : Kind::volume;
}

Packed pack(Kind kind, std::span<const Value> data,
            const std::array<std::optional<Interval>, channel_count>& limits) {
  check_data(data);
  const Parts parts = parts_of(kind, data);
  std::int64_t count = 0;
  for (const Part& part : parts.list) count += part.array.count();
  check_count(count);

  Packed packed = allocate_stamped(
      {.kind = kind, .true_colour = kind == Kind::image && parts.extents[2] == 3, .intervals = {}}, count);
  Picture& picture = packed.picture;
  picture.ends = parts.ends;
  for (std::size_t axis = 0; axis < 3; ++axis)
    picture.extents[axis] =
        count == 0 && axis < 2 ? 0 : static_cast<int>(std::min(parts.extents[axis], most_values));

  int offset = 0;
  for (const auto& [channel, array] : parts.list) {
    const Interval interval = limits[channel]       ? *limits[channel]
                              : picture.true_colour ? full_brightness(array.type())
                                                    : finite_range(array);
    // Scaled while still double, so that 1e9 + x and 1e-300 * x keep their detail.
    const Array fractions =
        convert((real_column(array) * 0.5 - interval.low / 2) / interval.half_span(), ElementType::float32);
    store_values(packed, offset, fractions);
    picture.intervals[channel] = interval;
    picture.offsets[channel] = std::exchange(offset, offset + static_cast<int>(array.count()));
  }
  if (picture.has(along_z) && !picture.has(colour)) {
    picture.intervals[colour] = picture.intervals[along_z];
    picture.offsets[colour] = picture.offsets[along_z];
  }
  device().synchronize();
  return packed;
}

}  // namespace gpulab::viewing
