// x(i, j, ...) = value.
#include <algorithm>

#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/primitives.hpp"
#include "array/repeats.hpp"
#include "array/subscript.hpp"
#include "builtins/subscript.hpp"
#include "builtins/table.hpp"
#include "core/dialect.hpp"
#include "device/buffer.hpp"
#include "runtime/assignment.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

Extents without_ones(const Extents& extents) {
  Extents kept;
  std::ranges::copy_if(extents, std::back_inserter(kept), [](auto extent) { return extent != 1; });
  return kept;
}

// The shape that a linear subscript past the end grows an array to.
Shape grown_vector(const Shape& shape, std::int64_t count) {
  if (shape.rank() == 2 && shape[0] <= 1) return {1, count};
  if (shape.rank() == 2 && shape[1] == 1) return {count, 1};
  fail("index:outOfRange",
       "assignment: subscript {} is out of range, and an array of size {} cannot grow by one subscript",
       count, to_string(shape));
}

bool has_no_extent(const Shape& shape) {
  return std::ranges::all_of(shape.extents(), [](auto extent) { return extent == 0; });
}

Shape grown_shape(const Shape& shape, std::span<const Subscript> subscripts) {
  Extents extents = extents_seen(shape, subscripts.size());
  const bool starts_afresh = subscripts.size() > 1 && has_no_extent(shape);
  bool grows = false;
  for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
    const std::int64_t extent = std::max(starts_afresh ? 0 : extents[dimension], subscripts[dimension].reach);
    grows |= std::exchange(extents[dimension], extent) != extent;
  }
  if (!grows) return shape;
  if (subscripts.size() == 1) return grown_vector(shape, extents[0]);
  if (subscripts.size() < shape.rank() && !starts_afresh) {
    fail("index:outOfRange",
         "assignment: a subscript is out of range, and an array of size {} cannot grow by {} subscripts",
         to_string(shape), subscripts.size());
  }
  return Shape(std::move(extents));
}

Array padded(const Array& array, const Shape& shape) {
  if (array.shape() == shape) return array;
  const std::size_t bytes = static_cast<std::size_t>(shape.count()) * size_of(array.type());
  if (bytes > device().properties().total_bytes) throw OutOfMemory(bytes);
  const Array zeros = filled(Scalar::of(array.type(), 0), shape);
  if (array.count() == 0) return zeros;
  Layout corner;
  for (std::size_t dimension = 0; dimension < array.shape().rank(); ++dimension) {
    corner.append({array.shape()[dimension], shape.stride(dimension)});
  }
  Array grown = assign(zeros, corner, array);
  // The variable would be left with a value that may never fit, so a large growth fails now or not at all.
  constexpr std::size_t shares = 32;
  if (bytes > device().properties().total_bytes / shares) evaluate(grown);
  return grown;
}

// Into an array with no extent at all, as in x = []; x(:, 1) = v, each colon takes its length from the value.
void size_colons(std::span<Subscript> subscripts, const Shape& value) {
  const auto is_spread = [](const Subscript& subscript) {
    return subscript.is_colon || subscript.count() != 1;
  };
  const bool one_each =
      static_cast<std::size_t>(std::ranges::count_if(subscripts, is_spread)) >= value.rank();
  const Extents lengths = one_each ? value.extents() : without_ones(value.extents());
  std::size_t next = 0;
  for (Subscript& subscript : subscripts) {
    if (!is_spread(subscript)) continue;
    const std::int64_t length = next < lengths.size() ? lengths[next] : 1;
    if (subscript.is_colon) subscript = colon_over(length);
    ++next;
  }
}

// False for empty sizes that differ, which are no error.
bool require_fit(const Extents& counts, const Shape& value) {
  const Shape region(counts);
  if (value.is_scalar() || (counts.size() == 1 ? region.count() == value.count()
                                               : without_ones(counts) == without_ones(value.extents())))
    return true;
  if (region.count() == 0 && value.count() == 0) return false;
  fail("size:mismatch", "assignment: the subscripts pick {} elements, but the value is {}", to_string(region),
       to_string(value));
}

// The target keeps its class, except where Octave widens a logical one.
ElementType assigned_type(ElementType target, ElementType value) {
  if (is_integer(target) && is_complex(value)) decline("a complex value in an integer array");
  const bool widens = target == ElementType::logical && (is_single(value) || is_complex(value));
  const ElementType kept = widens ? ElementType::float64 : target;
  return is_complex(value) ? complex_of(kept) : kept;
}

// Every write to a repeated position gets the last one's value, so that their order cannot matter.
Array with_last_winning(const Array& value, std::span<const Subscript> subscripts, const Extents& counts) {
  if (value.count() == 1 || value.constant() != nullptr ||
      std::ranges::none_of(subscripts, &Subscript::may_repeat))
    return value;
  std::vector<Subscript> winners;
  for (const Subscript& subscript : subscripts) {
    winners.push_back(subscript.may_repeat ? listing(last_occurrences(subscript.positions(subscript.shape)))
                                           : colon_over(subscript.count()));
  }
  return pick(value.reshaped(Shape(counts)), winners);
}

// A long list that must repeat itself is cut down to the writes that win, so that the work's memory follows
// the target's size. It waits for their count.
Array without_overwritten(Array value, std::span<Subscript> subscripts, Extents& counts) {
  for (std::size_t dimension = 0; dimension < subscripts.size(); ++dimension) {
    Subscript& subscript = subscripts[dimension];
    if (!subscript.listed || subscript.count() <= std::max(subscript.reach, long_list)) continue;
    const Array last = last_positions(*subscript.listed, subscript.reach);
    const Array written = positions_of(last >= int64_constant(0));
    if (value.count() > 1)
      value = pick_along(value.reshaped(Shape(counts)), dimension, listing(take(last, written)));
    subscript = listing(written);
    subscript.may_repeat = false;
    counts[dimension] = written.count();
  }
  return value;
}

// x(mask) = scalar needs no count of the mask, so it waits for nothing and fuses.
bool is_fill_under_mask(std::span<const Value> subscripts, const Shape& target, const Shape& value) {
  return subscripts.size() == 1 && value.is_scalar() && has_elements(subscripts[0]) &&
         type_of(subscripts[0]) == ElementType::logical && shape_of(subscripts[0]).count() == target.count();
}

void assign_indexed(Call& call) {
  const std::span<const Value> values = call.arguments.subspan(2);
  const Shape shape = shape_of(call[0]);
  const Shape value_shape = shape_of(call[1]);
  const ElementType type = assigned_type(type_of(call[0]), type_of(call[1]));

  if (is_fill_under_mask(values, shape, value_shape)) {
    return call.give(
        where(to_array(values[0]).reshaped(shape), to_array(call[1], type), to_array(call[0], type)));
  }

  const Extents extents = extents_seen(shape, values.size());
  SmallVector<Subscript, 3> list;
  for (std::size_t dimension = 0; dimension < values.size(); ++dimension) {
    list.push_back(read_target_subscript(values[dimension], extents[dimension]));
  }
  const std::span<Subscript> subscripts(list.data(), list.size());
  if (values.size() > 1 && has_no_extent(shape)) size_colons(subscripts, value_shape);
  Extents counts;
  for (const Subscript& subscript : subscripts) counts.push_back(subscript.count());
  if (!require_fit(counts, value_shape) && in_octave()) return call.give(to_array(call[0], type));

  const Array target = padded(to_array(call[0], type), grown_shape(shape, subscripts));
  if (std::ranges::count(counts, 0) > 0) return call.give(target);
  const Extents grown = extents_seen(target.shape(), subscripts.size());
  const Array value = without_overwritten(to_array(call[1], type), subscripts, counts);
  if (are_evenly_spaced(subscripts) && std::ranges::none_of(subscripts, &Subscript::may_repeat)) {
    return call.give(assign(target, layout_of(subscripts, grown), value));
  }
  call.give(
      assign_at(target, positions_picked(subscripts, grown), with_last_winning(value, subscripts, counts)));
}

// The arguments are the target, the value and then the subscripts.
const Family assign_family{taking_codes({"assign", 3, any_number, assign_indexed, Reach::internal}, 2)};

}  // namespace
}  // namespace gpulab
