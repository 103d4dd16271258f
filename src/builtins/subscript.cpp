#include "builtins/subscript.hpp"

#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/libraries.hpp"
#include "array/ordering/primitives.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/subscript_lists.hpp"
#include "core/dialect.hpp"
#include "core/limits.hpp"
#include "runtime/position_type.hpp"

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
  const auto as = [&]<class Position>(ElementType type, Position /*example*/) {
    const std::vector<Position> narrow(positions.begin(), positions.end());
    return convert(upload(type, shape, narrow.data()), ElementType::int64);
  };
  const ElementType type =
      std::ssize(positions) > long_list ? narrowest_position_type(reach) : ElementType::int64;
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
  if (const SmallVector<Range> runs = runs_in(value); runs.size() == 1 && runs[0].step != 0) {
    Subscript subscript = from_range(runs[0]);
    subscript.shape = list->shape;
    subscript.form = Subscript::Form::list;
    return subscript;
  }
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
  static constexpr std::string_view complaint =
      "a subscript on the device is out of range, or is not a positive whole number";
  static constexpr ScalarOp checked{
      "index",
      "a >= 1 && double(a) <= double(b) ? R(a) - 1 : R(0)",
      Cost::cheap,
      nullptr,
      {"!(a >= 1 && double(a) <= double(b) && A(R(a)) == a)", "index:outOfRange", complaint}};
  // Conversions are slow. Past 2^23 a single has no fraction, so adding that leaves the whole number in its
  // bits.
  static constexpr ScalarOp short_single{
      "index",
      "a >= 1 && a <= b ? R(whole_bits(a) - 1) : R(0)",
      Cost::cheap,
      &numbers_library,
      {"!(a >= 1 && a <= b && a + 0x1p23f - 0x1p23f == a)", "index:outOfRange", complaint}};
  const bool is_short_single = values.type() == ElementType::float32 && extent < 1 << 23;
  const Array limit = is_short_single ? filled(Scalar::of(values.type(), extent)) : int64_constant(extent);
  Subscript subscript = listing(
      apply(is_short_single ? short_single : checked, ElementType::int64, values.shape(), {&values, &limit}));
  subscript.reach = std::min<std::int64_t>(values.count(), 1);
  return subscript;
}

}  // namespace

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
  const std::int64_t reach = zero_based(read_number(max_of_all(valid))) + 1;
  Subscript subscript = listing(apply(lowered, ElementType::int64, array->shape(), {array}));
  subscript.reach = reach;
  return subscript;
}

}  // namespace gpulab
