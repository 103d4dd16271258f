#include "array/ordering/sorting.hpp"

#include <limits>

#include "array/convert.hpp"
#include "array/ordering/key_sort.hpp"
#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "core/error.hpp"

namespace gpulab {
namespace {

using enum ElementType;

Array is_descending(Direction direction) {
  return filled(Scalar::of(logical, direction == Direction::descending ? 1 : 0));
}

bool loses_na_with_order(const Array& values, std::size_t dimension) {
  return is_float(values.type()) && !keeps_order_of_nans(values.shape()[dimension]);
}

Keyed sort_real(const SortField& field, std::optional<Array> payload, std::size_t dimension) {
  static constexpr ScalarOp to_key{"sort", "sort_key<false, R>(a, b, c)", Cost::cheap, &sort_keys_library};
  static constexpr ScalarOp to_key_with_one_nan{"sort", "sort_key<true, R>(a, b, c)", Cost::cheap,
                                                &sort_keys_library};
  const Array values = field.values.type() == logical ? convert(field.values, uint8) : field.values;
  const std::size_t bytes = size_of(values.type());
  const ElementType unsigned_type = bytes == 8              ? uint64
                                    : bytes == 4 || payload ? uint32
                                    : bytes == 2            ? uint16
                                                            : uint8;
  const Array descending = is_descending(field.direction);
  const Array nan_first =
      filled(Scalar::of(logical, (field.direction == Direction::descending) != field.nan_is_smallest));
  const bool has_one_nan = payload && loses_na_with_order(values, dimension);
  Array keys = apply(has_one_nan ? to_key_with_one_nan : to_key,
                     is_float(values.type()) ? values.type() : unsigned_type, values.shape(),
                     {&values, &descending, &nan_first});
  return sort_keys({std::move(keys), std::move(payload)}, dimension, static_cast<int>(8 * bytes));
}

Array values_of(const Array& keys, const SortField& field) {
  static constexpr ScalarOp from_key{"sort", "value_of_key<R>(a, b)", Cost::cheap, &sort_keys_library};
  const ElementType type = field.values.type();
  if (is_float(type) && field.direction == Direction::ascending && !field.nan_is_smallest) return keys;
  const Array descending = is_descending(field.direction);
  return convert(apply(from_key, type == logical ? uint8 : type, keys.shape(), {&keys, &descending}), type);
}

Array unsorted_order(const Shape& shape, std::size_t dimension) {
  if (shape[dimension] > std::numeric_limits<std::uint32_t>::max()) {
    fail("size:tooLarge", "sort: gives the order of fewer than 2^32 elements along a dimension, got {}",
         shape[dimension]);
  }
  return convert(expand(subscripts_along(dimension, shape[dimension]), shape), uint32);
}

bool is_trivial(const Shape& shape, std::size_t dimension) {
  return shape.count() == 0 || shape[dimension] == 1;
}

}  // namespace

std::vector<SortField> real_fields(std::span<const SortField> fields) {
  // -pi counts as pi, and all values with a NaN part are alike.
  static constexpr ScalarOp size{"sort", "a != a ? a.re + a.im : magnitude(a)", Cost::division,
                                 &numbers_library};
  static constexpr ScalarOp angle{"sort", "a != a ? R(0) : atan2(a.im == 0 ? R(0) : a.im, a.re)",
                                  Cost::transcendental, &numbers_library};
  std::vector<SortField> parts;
  for (const auto& [array, direction, nan_is_smallest] : fields) {
    const bool complex = is_complex(array.type());
    const ElementType type = real_of(array.type());
    parts.push_back(
        {complex ? apply(size, type, array.shape(), {&array}) : array, direction, nan_is_smallest});
    if (complex) parts.push_back({apply(angle, type, array.shape(), {&array}), direction});
  }
  return parts;
}

// One stable sort for each key, from the least significant.
Array order_by(std::span<const SortField> fields, std::size_t dimension) {
  const Shape& shape = fields.front().values.shape();
  if (is_trivial(shape, dimension)) return filled(Scalar::of(int64, 0), shape);
  std::vector<SortField> parts = real_fields(fields);
  Array order = *sort_real(parts.back(), unsorted_order(shape, dimension), dimension).payload;
  for (parts.pop_back(); !parts.empty(); parts.pop_back()) {
    SortField& part = parts.back();
    part.values = take_along(part.values, order, dimension);
    order = *sort_real(part, std::move(order), dimension).payload;
  }
  return convert(order, int64);
}

Array order_of_rows(const Array& matrix) {
  std::vector<SortField> columns;
  for (std::int64_t column = 0; column < matrix.shape()[1]; ++column) {
    columns.push_back({slice(matrix, 1, column, 1)});
  }
  return columns.empty() ? sequence({matrix.shape()[0], 1}) : order_by(columns);
}

Sorted sort_with_order(const SortField& field, std::size_t dimension) {
  static constexpr ScalarOp own_nan{"sort", "a != a ? static_cast<const A*>(table)[b] : a"};
  const Array& array = field.values;
  if (is_complex(array.type()) || is_trivial(array.shape(), dimension)) {
    Array order = order_by({&field, 1}, dimension);
    return {take_along(array, order, dimension), std::move(order)};
  }
  const Keyed sorted = sort_real(field, unsorted_order(array.shape(), dimension), dimension);
  Array values = values_of(sorted.keys, field);
  if (loses_na_with_order(array, dimension)) {
    const Array origins = linear_positions_along(array.shape(), *sorted.payload, dimension);
    values = apply_with_table(own_nan, array.type(), array.shape(), array, {&values, &origins});
  }
  return {std::move(values), convert(*sorted.payload, int64)};
}

Array sort_values(const SortField& field, std::size_t dimension) {
  const Array& array = field.values;
  if (is_trivial(array.shape(), dimension)) return copy_of(array, array.shape());
  if (is_complex(array.type())) return sort_with_order(field, dimension).values;
  return values_of(sort_real(field, std::nullopt, dimension).keys, field);
}

Sorted sort_with_order(const Array& array, std::size_t dimension, Direction direction) {
  return sort_with_order(SortField{array, direction}, dimension);
}

Array sort_values(const Array& array, std::size_t dimension, Direction direction) {
  return sort_values(SortField{array, direction}, dimension);
}

}  // namespace gpulab
