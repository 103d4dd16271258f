// Arithmetic on columns of zero-based indices, from which the sparse functions are built.
#pragma once

#include <cstdint>

#include "array/elementwise.hpp"

namespace gpulab::sparse {

extern const DeviceLibrary entries_library;

inline Array counting(std::int64_t count) { return sequence({count, 1}); }

inline Array zero_of(ElementType type, Shape shape = {1, 1}) {
  return filled(Scalar::of(type, 0), std::move(shape));
}

// These take any integer type, give int64, and expand as operators do.
Array shifted(const Array& indices, std::int64_t offset);
Array add_scaled(const Array& indices, const Array& others, std::int64_t scale);
Array quotient(const Array& indices, std::int64_t divisor);
Array remainder(const Array& indices, std::int64_t divisor);

// For each of `indices`, how many of the ascending `table` are less.
Array count_below(const Array& table, const Array& indices);

// Where the ascending `table`, which is not empty, last has each of `indices`, and whether it does.
struct Found {
  Array position;  // in range either way
  Array is_there;
};
Found find_in(const Array& table, const Array& indices);

// Columns of one type, one above the other.
Array stacked(std::span<const Array> columns);
inline Array stacked(const Array& upper, const Array& lower) { return stacked(std::array{upper, lower}); }

// The positions of the first of each run of equal values.
Array run_starts(const Array& ascending);

// Every position from each of `firsts` up to its end, with the number of the span that it is in.
// It waits for their count, and stores nothing of that size.
struct Spread {
  Array span;
  Array position;
};
Spread spread(const Array& firsts, const Array& ends);

enum class Merge : std::uint8_t { sum, largest, smallest, last };

// One value for each run from an element of `starts` up to the next, and zero for an empty run.
Array merge_runs(const Array& values, const Array& starts, Merge merge);

// Whether any element differs from zero. It waits.
bool has_nonzero(const Array& array);

}  // namespace gpulab::sparse
