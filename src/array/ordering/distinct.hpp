// Finds equal rows, within one matrix or between two. A set of single elements is a column.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

struct DistinctRule {
  bool stable = false;  // in order of appearance, rather than sorted
  bool last = false;    // the last of equal rows stands for them
};

// Both are columns of zero-based int64, and cost nothing unless they are read.
struct Distinct {
  Array picks;   // a row of the matrix for each distinct one
  Array groups;  // for each row of the matrix, its position in `picks`
};

// All wait for the count. A row with a NaN equals no other.
Distinct distinct_rows(const Array& matrix, DistinctRule rule);
Array distinct_picks(const Array& matrix, DistinctRule rule);
Array distinct_values(const Array& matrix, DistinctRule rule);

struct Matches {
  Array found;
  Array positions;  // zero-based int64, of the first equal row; meaningless where none is found
};

// Looks for each row of `rows` in `table`. They have as many columns, and any types.
Matches match_rows(const Array& rows, const Array& table);

}  // namespace gpulab
