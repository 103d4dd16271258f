#include "array/subscript.hpp"

#include <algorithm>

#include "array/creation.hpp"
#include "core/error.hpp"

namespace gpulab {

Array Subscript::positions(const Shape& arranged) const {
  static constexpr ScalarOp term{"index", "b + a * c"};
  if (listed) return listed->reshaped(arranged);
  const Array counter = sequence(arranged);
  const Array start = int64_constant(first);
  const Array increment = int64_constant(step);
  return apply(term, ElementType::int64, arranged, {&counter, &start, &increment});
}

Extents extents_seen(const Shape& shape, std::size_t subscript_count) {
  Extents extents(subscript_count, 1);
  for (std::size_t dimension = 0; dimension < shape.rank(); ++dimension) {
    extents[std::min(dimension, subscript_count - 1)] *= shape[dimension];
  }
  return extents;
}

void require_within(std::string_view action, const Subscript& subscript, std::size_t dimension,
                    std::int64_t extent, const Shape& shape) {
  if (subscript.reach <= extent) return;
  fail("index:outOfRange",
       "{}: subscript {} in position {} is out of range; the limit is {} for an array of size {}", action,
       subscript.reach, dimension + 1, extent, to_string(shape));
}

bool are_evenly_spaced(std::span<const Subscript> subscripts) {
  return std::ranges::none_of(subscripts,
                              [](const Subscript& subscript) { return subscript.listed.has_value(); });
}

Layout layout_of(std::span<const Subscript> subscripts, const Extents& extents) {
  Layout layout;
  std::int64_t stride = 1;
  for (std::size_t dimension = 0; dimension < subscripts.size(); ++dimension) {
    const Subscript& subscript = subscripts[dimension];
    layout.shift(subscript.first * stride);
    layout.append({subscript.count(), subscript.step * stride});
    stride *= extents[dimension];
  }
  return layout;
}

Array positions_picked(std::span<const Subscript> subscripts, const Extents& extents) {
  static constexpr ScalarOp advance{"index", "a + b * c"};
  Array positions = subscripts[0].positions({subscripts[0].count(), 1});
  std::int64_t stride = extents[0];
  for (std::size_t dimension = 1; dimension < subscripts.size(); ++dimension) {
    const std::int64_t count = subscripts[dimension].count();
    const Array along = subscripts[dimension].positions(Shape{1, 1}.with(dimension, count));
    const Array pitch = int64_constant(stride);
    positions = apply(advance, ElementType::int64, positions.shape().with(dimension, count),
                      {&positions, &along, &pitch});
    stride *= extents[dimension];
  }
  return positions;
}

Array pick(const Array& array, std::span<const Subscript> subscripts) {
  const Extents extents = extents_seen(array.shape(), subscripts.size());
  if (!are_evenly_spaced(subscripts)) return take(array, positions_picked(subscripts, extents));
  Extents counts;
  for (const Subscript& subscript : subscripts) counts.push_back(subscript.count());
  return view(array, layout_of(subscripts, extents), Shape(std::move(counts)));
}

Array pick_along(const Array& array, std::size_t dimension, const Subscript& subscript) {
  const Shape& shape = array.shape();
  const Shape result = shape.with(dimension, subscript.count());
  if (result.count() == 0) return filled(Scalar::of(array.type(), 0), result);
  const std::int64_t inner = shape.stride(dimension);
  const std::int64_t outer = shape.count() / inner / shape[dimension];
  if (inner == 1) {
    return pick(array.reshaped({shape[dimension], outer}), std::array{subscript, colon_over(outer)})
        .reshaped(result);
  }
  return pick(array.reshaped({inner, shape[dimension], outer}),
              std::array{colon_over(inner), subscript, colon_over(outer)})
      .reshaped(result);
}

}  // namespace gpulab
