#include "view/properties.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "builtins/arguments.hpp"
#include "view/grid_ends.hpp"
#include "view/plot_layout.hpp"

namespace gpulab::viewing {
namespace {

constexpr std::array<std::string_view, 5> kind_names = {"image", "volume", "line", "points", "surface"};
constexpr std::array<std::string_view, 2> y_directions = {"normal", "reverse"};
constexpr std::array<std::string_view, 3> aspect_names = {"auto", "equal", "fill"};
constexpr double largest = std::numeric_limits<double>::max();

std::string spell(const Value& value) {
  return is_text(value) ? fmt::format("'{}'", std::get<std::string>(value)) : describe(value);
}

// The value that a user gave a property, with the rule that it must meet.
struct PropertyValue {
  std::string_view name;
  std::string_view rule;
  const Value& value;

  void require(bool holds) const {
    if (!holds) fail("view:badProperty", "gpulab.view: {} must be {}, got {}", name, rule, spell(value));
  }

  bool is_empty() const { return has_elements(value) && shape_of(value).count() == 0; }

  std::vector<double> numbers(std::int64_t count, double least, double most) const {
    require(has_elements(value) && !is_text(value) && !is_complex(type_of(value)) &&
            shape_of(value).count() == count);
    std::vector<double> all = numbers_of(value);
    for (const double one : all) {
      if (!(one >= least && one <= most)) refuse(one);
    }
    return all;
  }

  int whole(std::int64_t count, std::size_t index, double least, double most) const {
    const double one = numbers(count, least, most)[index];
    if (one != std::floor(one)) refuse(one);
    return static_cast<int>(one);
  }

  std::string text() const {
    require((is_text(value) && shape_of(value).count() <= 1000) || is_empty());
    return is_text(value) ? std::get<std::string>(value) : "";
  }

  std::size_t choice(std::span<const std::string_view> words) const {
    const auto found = std::ranges::find_if(words, [&](auto word) { return is_option(value, word); });
    require(found != words.end());
    return found - words.begin();
  }

  [[noreturn]] void refuse(double one) const {
    fail("view:badProperty", "gpulab.view: {} must be {}, got the value {}", name, rule, one);
  }
};

struct Property {
  std::string_view name;
  std::string_view rule;
  void (*set)(Settings&, const PropertyValue&);
  Value (*get)(const Settings&, const PlotLayout&);
};

template <Channel channel>
constexpr Property limits(std::string_view name) {
  return {name, "[low high], finite and increasing, or [] to follow the data",
          [](Settings& settings, const PropertyValue& given) {
            if (given.is_empty()) return settings.limits[channel].reset();
            const auto ends = given.numbers(2, -largest, largest);
            settings.limits[channel] = {ends[0], ends[1]};
            given.require(settings.limits[channel]->half_span() > 0);
          },
          [](const Settings&, const PlotLayout& layout) {
            return row_of({layout.shown[channel].low, layout.shown[channel].high});
          }};
}

template <Channel axis>
constexpr Property coordinates(std::string_view name) {
  return {name, "[first last] or evenly spaced coordinates, all finite, or [] for subscripts",
          [](Settings& settings, const PropertyValue& given) {
            if (given.is_empty()) return settings.ends[axis].reset();
            given.require(has_elements(given.value) && shape_of(given.value).is_vector());
            settings.ends[axis] = even_ends(given.numbers(shape_of(given.value).count(), -largest, largest));
            given.require(settings.ends[axis] && settings.ends[axis]->half_span() != 0);
          },
          [](const Settings&, const PlotLayout& layout) {
            const auto& ends = layout.ends[axis];
            return ends ? row_of({ends->low, ends->high}) : row_of({});
          }};
}

template <Channel channel>
constexpr Property axis_label(std::string_view name) {
  return {name, "text of up to 1000 bytes",
          [](Settings& settings, const PropertyValue& given) { settings.labels[channel] = given.text(); },
          [](const Settings& settings, const PlotLayout&) -> Value { return settings.labels[channel]; }};
}

void set_colour_map(Settings& settings, const PropertyValue& given) {
  given.require(has_elements(given.value));
  const Shape shape = shape_of(given.value);
  given.require(shape[0] >= 1 && shape[0] <= 65536 && shape[1] == 3);
  const auto parts = given.numbers(shape[0] * 3, 0, 1);
  settings.colour_map.assign(parts.begin(), parts.end());
}

Value get_colour_map(const Settings& settings, const PlotLayout& /*layout*/) {
  auto map = std::make_shared<std::vector<double>>(settings.colour_map.begin(), settings.colour_map.end());
  return HostArray{ElementType::float64, {std::ssize(*map) / 3, 3}, map->data(), map};
}

constexpr std::array properties = {
    Property{"Colormap", "the name of a colour map, or up to 65536 rows of three values from 0 to 1",
             set_colour_map, get_colour_map},
    limits<colour>("CLim"),
    limits<along_x>("XLim"),
    limits<along_y>("YLim"),
    limits<along_z>("ZLim"),
    coordinates<along_x>("XData"),
    coordinates<along_y>("YData"),
    axis_label<along_x>("XLabel"),
    axis_label<along_y>("YLabel"),
    axis_label<along_z>("ZLabel"),
    axis_label<colour>("CLabel"),
    Property{"YDir", "'normal' or 'reverse'",
             [](Settings& settings, const PropertyValue& given) {
               settings.y_points_down = given.choice(y_directions) == 1;
             },
             [](const Settings&, const PlotLayout& layout) -> Value {
               return std::string(y_directions[layout.y_points_down ? 1 : 0]);
             }},
    Property{"Aspect", "'auto', 'equal' or 'fill'",
             [](Settings& settings, const PropertyValue& given) {
               settings.aspect = static_cast<Aspect>(given.choice(aspect_names));
             },
             [](const Settings& settings, const PlotLayout&) -> Value {
               return std::string(aspect_names[static_cast<std::size_t>(settings.aspect)]);
             }},
    Property{"Scale", "a whole number from 1 to 8",
             [](Settings& settings, const PropertyValue& given) { settings.scale = given.whole(1, 0, 1, 8); },
             [](const Settings& settings, const PlotLayout&) { return number(settings.scale); }},
    Property{"Title", "text of up to 1000 bytes",
             [](Settings& settings, const PropertyValue& given) { settings.title = given.text(); },
             [](const Settings& settings, const PlotLayout&) -> Value { return settings.title; }},
    Property{"Size", "[width height], in whole pixels from 1 to 8192",
             [](Settings& settings, const PropertyValue& given) {
               settings.size = {given.whole(2, 0, 1, 8192), given.whole(2, 1, 1, 8192)};
             },
             [](const Settings& settings, const PlotLayout&) {
               return row_of({settings.size.begin(), settings.size.end()});
             }},
    Property{
        "Axes", "true or false",
        [](Settings& settings, const PropertyValue& given) { settings.axes = given.whole(1, 0, 0, 1) == 1; },
        [](const Settings& settings, const PlotLayout&) { return truth(settings.axes); }},
    Property{"PointSize", "from 1 to 64 pixels",
             [](Settings& settings, const PropertyValue& given) {
               settings.point_size = given.numbers(1, 1, 64)[0];
             },
             [](const Settings& settings, const PlotLayout&) { return number(settings.point_size); }},
    Property{"Slice", "a subscript, or [] for the middle",
             [](Settings& settings, const PropertyValue& given) {
               if (given.is_empty()) return settings.slice.reset();
               settings.slice = given.whole(1, 0, 1, std::numeric_limits<int>::max()) - 1;
             },
             [](const Settings&, const PlotLayout& layout) { return number(layout.slice + 1); }},
    Property{
        "SliceDimension", "1, 2 or 3",
        [](Settings& settings, const PropertyValue& given) {
          settings.slice_dimension = given.whole(1, 0, 1, 3) - 1;
        },
        [](const Settings& settings, const PlotLayout&) { return number(settings.slice_dimension + 1); }},
    Property{"Zoom", "from 1/16 to 65536",
             [](Settings& settings, const PropertyValue& given) {
               settings.camera.zoom = given.numbers(1, Camera::least_zoom, Camera::most_zoom)[0];
             },
             [](const Settings& settings, const PlotLayout&) { return number(settings.camera.zoom); }},
    Property{"Pan", "[right up], each within 65536 sizes of the plot",
             [](Settings& settings, const PropertyValue& given) {
               const auto pan = given.numbers(2, -Camera::most_zoom, Camera::most_zoom);
               settings.camera.pan = {pan[0], pan[1]};
             },
             [](const Settings& settings, const PlotLayout&) {
               return row_of({settings.camera.pan.x, settings.camera.pan.y});
             }},
    Property{"Angles", "[azimuth elevation], in finite degrees",
             [](Settings& settings, const PropertyValue& given) {
               const auto angles = given.numbers(2, -largest, largest);
               settings.camera.azimuth = std::remainder(angles[0], 360);
               settings.camera.elevation = std::remainder(angles[1], 360);
             },
             [](const Settings& settings, const PlotLayout&) {
               return row_of({settings.camera.azimuth, settings.camera.elevation});
             }},
};

const Property& property_named(const Value& name) {
  std::string names;
  for (const Property& property : properties) {
    if (is_option(name, property.name)) return property;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", property.name);
  }
  fail("view:badProperty", "gpulab.view: {} is not a property that can be set. Those are {}", spell(name),
       names);
}

}  // namespace

Settings with_properties(Settings settings, std::span<const Value> pairs) {
  for (std::size_t index = 0; index < pairs.size(); index += 2) {
    const Property& property = property_named(pairs[index]);
    if (index + 1 == pairs.size()) fail("view:badProperty", "gpulab.view: {} needs a value", property.name);
    property.set(settings, {property.name, property.rule, pairs[index + 1]});
  }
  return settings;
}

void check_slice(const Picture& picture, const Settings& settings) {
  const int count = picture.extents[settings.slice_dimension];
  if (picture.kind != Kind::volume || !settings.slice || *settings.slice < count) return;
  fail("view:badProperty", "gpulab.view: Slice is {}, but the volume has {} along dimension {}",
       *settings.slice + 1, count, settings.slice_dimension + 1);
}

Record properties_of(const Picture& picture, const Settings& settings) {
  const PlotLayout layout(picture, settings);
  Record record{{"Kind", std::string(kind_names[static_cast<std::size_t>(picture.kind)])}};
  for (const Property& property : properties)
    record.push_back({std::string(property.name), property.get(settings, layout)});
  return record;
}

Kind kind_named(const Value& name) {
  const auto found = std::ranges::find_if(kind_names, [&](auto kind) { return is_option(name, kind); });
  if (found != kind_names.end()) return static_cast<Kind>(found - kind_names.begin());
  fail(
      "view:badProperty",
      "gpulab.view: {} is neither a property with a value nor a kind: 'image', 'volume', 'line', 'points' or "
      "'surface'",
      spell(name));
}

}  // namespace gpulab::viewing
