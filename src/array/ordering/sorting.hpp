// Orders by several keys at once, such as the columns of a matrix.
#pragma once

#include <span>
#include <vector>

#include "array/ordering/primitives.hpp"

namespace gpulab {

struct SortField {
  Array values;
  Direction direction = Direction::ascending;
  bool nan_is_smallest = false;
};

// The workspace of an order, for each element: keys and positions, and a spare of each.
constexpr std::size_t order_bytes(ElementType type) { return size_of(real_of(type)) == 8 ? 24 : 16; }

// The stable order along `dimension`, as int64. Later fields break ties; all have one shape.
Array order_by(std::span<const SortField> fields, std::size_t dimension = 0);

Sorted sort_with_order(const SortField& field, std::size_t dimension);
Array sort_values(const SortField& field, std::size_t dimension);

Array order_of_rows(const Array& matrix);

// The same order in real fields alone: a complex one becomes its magnitudes and its angles.
std::vector<SortField> real_fields(std::span<const SortField> fields);

}  // namespace gpulab
