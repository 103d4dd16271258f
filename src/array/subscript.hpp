// Zero-based subscripts, and the elements that they pick.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "runtime/array.hpp"

namespace gpulab {

// From this length, work on a list of subscripts is better done on the device.
constexpr std::int64_t long_list = 4096;

// Either evenly spaced, from `first` by `step`, or the int64 values in `listed`.
struct Subscript {
  Shape shape;
  std::int64_t first = 0;
  std::int64_t step = 1;
  std::int64_t reach = 0;  // the extent that it needs, where the host can know that
  bool is_colon = false;
  std::optional<Array> listed = {};
  bool may_repeat = false;
  enum class Form : std::uint8_t { list, range, mask } form = Form::list;  // a scalar is a range

  std::int64_t count() const { return shape.count(); }

  // Its values on the device, as `arranged`.
  Array positions(const Shape& arranged) const;
};

inline Subscript colon_over(std::int64_t extent) { return {{extent, 1}, 0, 1, extent, true}; }

// `positions` are int64, zero-based and in range.
inline Subscript listing(const Array& positions) {
  return {positions.shape(), 0, 1, 0, false, positions, true};
}

// The extents that `subscript_count` subscripts see: the last takes in all that follow it.
Extents extents_seen(const Shape& shape, std::size_t subscript_count);

// Fails unless the subscript in the zero-based `dimension` stays within `extent`.
void require_within(std::string_view action, const Subscript& subscript, std::size_t dimension,
                    std::int64_t extent, const Shape& shape);

bool are_evenly_spaced(std::span<const Subscript> subscripts);

// The elements that evenly spaced subscripts pick.
Layout layout_of(std::span<const Subscript> subscripts, const Extents& extents);

// The elements that any subscripts pick, with a dimension for each subscript.
Array positions_picked(std::span<const Subscript> subscripts, const Extents& extents);

// array(s1, s2, ...) for subscripts that are in range, with a dimension for each.
Array pick(const Array& array, std::span<const Subscript> subscripts);

// The same with one subscript, along `dimension`, and colons elsewhere.
Array pick_along(const Array& array, std::size_t dimension, const Subscript& subscript);

}  // namespace gpulab
