#include "ops/subscript.hpp"

#include <algorithm>
#include <cmath>

#include "core/dialect.hpp"
#include "core/limits.hpp"
#include "graph/places.hpp"
#include "ops/arguments.hpp"
#include "ops/compose.hpp"
#include "ops/convert.hpp"
#include "ops/ordering/primitives.hpp"
#include "ops/subscript_lists.hpp"

namespace gpulab {
namespace {

std::int64_t zero_based(double subscript) {
  if (!(subscript >= 1) || subscript != std::floor(subscript)) {
    fail("index:badSubscript", "index: subscripts must be positive whole numbers or logical values, got {}{}",
         subscript, subscript > std::floor(subscript) ? ". Use round first" : "");
  }
  if (subscript > static_cast<double>(max_elements)) {
    fail("index:outOfRange", "index: the subscript {} is out of range for any array", subscript);
  }
  return static_cast<std::int64_t>(subscript) - 1;
}

Subscript from_range(const Range& range) {
  if (range.count == 0) return {{1, 0}};
  const std::int64_t first = zero_based(range.first);
  const std::int64_t last = zero_based(range.first + range.step * static_cast<double>(range.count - 1));
  Subscript subscript{{1, range.count},
                      first,
                      range.count > 1 ? static_cast<std::int64_t>(range.step) : 1,
                      std::max(first, last) + 1};
  subscript.form = Subscript::Form::range;
  return subscript;
}

// Sorting a long list on the host would cost more than settling its repeats on the device.
bool may_repeat(const std::vector<std::int64_t>& positions) {
  if (std::ranges::adjacent_find(positions, std::greater_equal{}) == positions.end()) return false;
  if (std::ssize(positions) > long_list) return true;
  std::vector<std::int64_t> sorted = positions;
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) != sorted.end();
}

Array uploaded(const std::vector<std::int64_t>& positions, const Shape& shape, std::int64_t reach) {
  const auto as = [&]<class Place>(ElementType type, Place /*example*/) {
    const std::vector<Place> narrow(positions.begin(), positions.end());
    return convert(upload(type, shape, narrow.data()), ElementType::int64);
  };
  const ElementType type =
      std::ssize(positions) > long_list ? narrowest_place_type(reach) : ElementType::int64;
  if (type == ElementType::uint8) return as(type, std::uint8_t{});
  if (type == ElementType::uint16) return as(type, std::uint16_t{});
  return upload(ElementType::int64, shape, positions.data());
}

Subscript from_positions(const std::vector<std::int64_t>& positions, const Shape& shape) {
  if (positions.empty()) return {shape};
  const std::int64_t step = positions.size() > 1 ? positions[1] - positions[0] : 1;
  Subscript subscript{shape, positions[0], step, *std::ranges::max_element(positions) + 1};
  subscript.may_repeat = may_repeat(positions);
  if (std::ranges::adjacent_find(positions, [&](auto one, auto next) { return next - one != step; }) !=
      positions.end()) {
    subscript.listed = uploaded(positions, shape, subscript.reach);
  }
  return subscript;
}

// A mask that lies along one dimension keeps it; any other picks a column.
Shape shape_picked(const Shape& mask, std::int64_t picked) {
  if (mask.is_scalar() || (mask.is_zero_by_zero() && !in_octave())) return {picked, picked};
  const std::size_t along = mask.first_non_singleton();
  return mask.with(along, 1).is_scalar() ? mask.with(along, picked) : Shape{picked, 1};
}

Subscript from_numbers(const Value& value) {
  const std::vector<double> numbers = numbers_of(with_codes(value));
  const Shape shape = shape_of(value);
  std::vector<std::int64_t> positions;
  if (type_of(value) != ElementType::logical) {
    positions.reserve(numbers.size());
    std::ranges::transform(numbers, std::back_inserter(positions), zero_based);
    return from_positions(positions, shape);
  }
  for (std::int64_t position = 0; position < shape.count(); ++position) {
    if (numbers[position] != 0) positions.push_back(position);
  }
  return from_positions(positions, shape_picked(shape, std::ssize(positions)));
}

Subscript from_host(const Value& value) {
  const auto* list = std::get_if<HostArray>(&value);
  return list != nullptr ? remembered(*list, [&] { return from_numbers(value); }) : from_numbers(value);
}

Subscript from_mask(const Array& mask, std::int64_t extent) {
  const Array positions = positions_of(mask);
  const std::int64_t picked = positions.count();
  Subscript subscript{shape_picked(mask.shape(), picked)};
  if (picked == 0) return subscript;
  // A mask may be longer than the array, and only then does its last true element matter.
  subscript.reach = mask.count() <= extent
                        ? mask.count()
                        : static_cast<std::int64_t>(read_number(slice(positions, 0, picked - 1, 1))) + 1;
  if (picked < mask.count()) subscript.listed = positions;
  return subscript;
}

Subscript from_device(const Array& values, std::int64_t extent) {
  static constexpr ScalarOp checked{
      "index",
      "a >= 1 && double(a) <= double(b) ? R(a) - 1 : R(0)",
      Cost::cheap,
      nullptr,
      {"!(a >= 1 && double(a) <= double(b) && A(R(a)) == a)", "index:outOfRange",
       "a subscript on the device is out of range, or is not a positive whole number"}};
  const Array limit = int64_constant(extent);
  Subscript subscript = listing(apply(checked, ElementType::int64, values.shape(), {&values, &limit}));
  subscript.reach = std::min<std::int64_t>(values.count(), 1);
  return subscript;
}

}  // namespace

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

Subscript read_subscript(const Value& value, std::int64_t extent) {
  if (is_option(value, ":")) return colon_over(extent);
  if (const auto* range = std::get_if<Range>(&value)) return from_range(*range);
  if (!has_elements(value)) decline(describe(value) + " as a subscript");
  const ElementType type = type_of(value);
  if (is_complex(type)) fail("index:badSubscript", "index: subscripts must be real, got {}", describe(value));
  const auto* array = std::get_if<Array>(&value);
  const auto* scalar =
      array != nullptr && array->count() == 1 ? array->constant() : std::get_if<Scalar>(&value);
  if (scalar != nullptr && type != ElementType::logical) return from_range({scalar->real(), 1, 1});
  if (type != ElementType::logical) return array != nullptr ? from_device(*array, extent) : from_host(value);
  Subscript picked = array != nullptr || shape_of(value).count() > long_list
                         ? from_mask(to_array(value), extent)
                         : from_host(value);
  picked.form = Subscript::Form::mask;
  return picked;
}

Subscript read_target_subscript(const Value& value, std::int64_t extent) {
  const auto* array = std::get_if<Array>(&value);
  if (array == nullptr || array->count() == 0 || array->type() == ElementType::logical ||
      is_complex(array->type())) {
    return read_subscript(value, extent);
  }
  if (array->count() == 1) return from_range({read_number(*array), 1, 1});
  static constexpr ScalarOp checked{
      "index",
      "a",
      Cost::cheap,
      nullptr,
      {"!(a >= 1 && floor(double(a)) == double(a))", "index:badSubscript",
       "subscripts must be positive whole numbers or logical values, and one on the device is not"}};
  static constexpr ScalarOp lowered{"index", "R(a) - 1"};
  const Array valid = apply(checked, ElementType::float64, {array->count(), 1}, {array});
  const std::int64_t reach = zero_based(read_number(invoke("max", {valid}))) + 1;
  Subscript subscript = listing(apply(lowered, ElementType::int64, array->shape(), {array}));
  subscript.reach = reach;
  return subscript;
}

void require_within(std::string_view action, const Subscript& subscript, std::size_t place,
                    std::int64_t extent, const Shape& shape) {
  if (subscript.reach <= extent) return;
  fail("index:outOfRange",
       "{}: subscript {} in position {} is out of range; the limit is {} for an array of size {}", action,
       subscript.reach, place + 1, extent, to_string(shape));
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
