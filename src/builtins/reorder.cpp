// Functions that reverse, rotate or repeat the elements along dimensions.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "array/ordering/primitives.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "array/subscript.hpp"
#include "builtins/arguments.hpp"
#include "core/limits.hpp"

namespace gpulab {
namespace {

Array flipped(const Array& array, std::size_t dimension) {
  const std::int64_t extent = array.shape()[dimension];
  return slice(array, dimension, extent - 1, extent, -1);
}

void flip(Call& call) {
  const Array source = to_array(call[0]);
  call.give(
      flipped(source, call.size() > 1 ? dimension_of(call, call[1]) : source.shape().first_non_singleton()));
}

void rot90(Call& call) {
  Array result = to_array(call[0]);
  const std::int64_t turns = call.size() > 1 ? whole_number(call, call[1], "the number of turns") & 3 : 1;
  if (turns == 1 || turns == 2) result = flipped(result, 1);
  if (turns >= 2) result = flipped(result, 0);
  Extents order(result.shape().rank());
  std::iota(order.begin(), order.end(), 0);
  if (turns % 2 == 1) std::swap(order[0], order[1]);
  call.give(permute(result, order));
}

// Moves the elements along each dimension forward by its shift, round the end.
Array rotated(Array array, const Extents& shifts) {
  for (std::size_t dimension = 0; dimension < shifts.size() && array.count() > 0; ++dimension) {
    const std::int64_t extent = array.shape()[dimension];
    const std::int64_t wrapped = (shifts[dimension] % extent + extent) % extent;
    if (wrapped == 0) continue;
    const std::array parts = {slice(array, dimension, extent - wrapped, wrapped),
                              slice(array, dimension, 0, extent - wrapped)};
    array = joined(parts, dimension, array.shape());
  }
  return array;
}

void circshift(Call& call) {
  const Array source = to_array(call[0]);
  Extents shifts = whole_numbers(call, call[1], "a shift");
  if (shifts.size() == 1 || call.size() > 2) {
    const std::size_t dimension =
        call.size() > 2 ? dimension_of(call, call[2]) : source.shape().first_non_singleton();
    if (shifts.size() != 1) reject_option(call, call[1], "one shift when a dimension is given");
    shifts.insert(shifts.begin(), dimension, 0);
  } else if (!shape_of(call[1]).is_vector() || shifts.empty()) {
    reject_option(call, call[1], "a shift, or a vector of them");
  }
  call.give(rotated(source, shifts));
}

void fftshift(Call& call) {
  const Array source = to_array(call[0]);
  Extents shifts = source.shape().extents();

  for (std::size_t dimension = 0; dimension < shifts.size(); ++dimension) {
    shifts[dimension] /= call.name == "fftshift" ? 2 : -2;
    if (call.size() > 1 && dimension != dimension_of(call, call[1])) shifts[dimension] = 0;
  }
  call.give(rotated(source, shifts));
}

Array repeated_along(const Call& call, const Array& array, std::size_t dimension, const Value& given) {
  const Shape& shape = array.shape();
  const std::vector<double> counts = numbers_of(given);
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  const auto is_count = [](double count) { return count >= 0 && count == std::floor(count); };
  if (!std::ranges::all_of(counts, is_count) || total > static_cast<double>(max_elements)) {
    fail("call:badArgument", "repelem: counts must be whole numbers of a usable size, and not negative");
  }
  if (counts.size() == 1) {
    const auto count = static_cast<std::int64_t>(total);
    const Shape result = shape.with(dimension, Shape{shape[dimension], count}.count());
    const std::int64_t inner = shape.stride(dimension);
    Layout layout;
    for (const Axis axis :
         {Axis{inner, 1}, {count, 0}, {shape.count() / std::max<std::int64_t>(inner, 1), inner}})
      layout.append(axis);
    return view(array, std::move(layout), result);
  }
  if (std::ssize(counts) != shape[dimension] || !shape_of(given).is_vector()) {
    reject_option(call, given, fmt::format("one count, or a vector of {}", shape[dimension]));
  }
  // Each position of the result belongs to the first element whose run ends after it.
  const Array ends = prefix_sum(to_array(given, ElementType::int64));
  return pick_along(array, dimension,
                    listing(count_not_above(ends, sequence({static_cast<std::int64_t>(total), 1}))));
}

void repelem(Call& call) {
  Array result = to_array(call[0]);
  if (call.size() == 2) {
    if (!result.shape().is_vector()) {
      fail("size:notVector", "repelem: a {} array needs a count for each dimension",
           to_string(result.shape()));
    }
    return call.give(repeated_along(call, result, result.shape()[0] == 1 ? 1 : 0, call[1]));
  }
  for (std::size_t dimension = 0; dimension + 1 < call.size(); ++dimension) {
    result = repeated_along(call, result, dimension, call[dimension + 1]);
  }
  call.give(std::move(result));
}

const Family reorder_family{
    {"flip", 1, 2, flip},
    {"flipud", 1, 1, [](Call& call) { call.give(flipped(to_array(call[0]), 0)); }},
    {"fliplr", 1, 1, [](Call& call) { call.give(flipped(to_array(call[0]), 1)); }},
    {"rot90", 1, 2, rot90},
    {"circshift", 2, 3, circshift},
    {"fftshift", 1, 2, fftshift},
    {"ifftshift", 1, 2, fftshift},
    {"repelem", 2, any_number, repelem},
};

}  // namespace
}  // namespace gpulab
