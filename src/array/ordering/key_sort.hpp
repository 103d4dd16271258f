// Sorts keys along a dimension, by the method that suits the length of the lines.
#pragma once

#include <optional>

#include "runtime/array.hpp"

namespace gpulab {

struct Keyed {
  Array keys;                    // of a type that RadixSort takes
  std::optional<Array> payload;  // uint32, of the same shape
};

// Whether NaNs with different bits keep their order, in lines of this length.
bool keeps_order_of_nans(std::int64_t length);

// Ascending and stable. The keys are not empty, and all but their lowest `bits` are zero.
Keyed sort_keys(Keyed keyed, std::size_t dimension, int bits);

}  // namespace gpulab
