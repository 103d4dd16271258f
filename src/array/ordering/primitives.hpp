// Selection, sorting, scanning and searching, for other functions to build on.
#pragma once

#include <cstdint>

#include "runtime/array.hpp"

namespace gpulab {

// A column of the zero-based int64 positions of the true elements of a logical array. It waits for the count.
Array positions_of(const Array& mask);

enum class Direction : std::uint8_t { ascending, descending };

struct Sorted {
  Array values;
  Array order;  // zero-based int64 positions along the dimension
};

// Stable, for every type. NaN is the largest value; complex values go by magnitude, then by angle.
Sorted sort_with_order(const Array& array, std::size_t dimension = 0,
                       Direction direction = Direction::ascending);

// The values alone, which is quicker.
Array sort_values(const Array& array, std::size_t dimension = 0, Direction direction = Direction::ascending);

// Inclusive, over all the elements of a real array, and of its shape. Integers and logicals give int64.
Array prefix_sum(const Array& array);

// For each element of `array`, how many of `table`'s are no greater, as int64. The two have one real
// type, and `table` ascends. NaN is the largest value. It fuses.
Array count_not_above(const Array& table, const Array& array);

// The array whose element positions(k) is values(k). `positions` holds each zero-based int64 position once.
Array scatter(const Array& values, const Array& positions);

}  // namespace gpulab
