// Sorts, scans and selection on the present device, in the shape of CUB's.
#pragma once

#include <cstdint>

#include "core/element_type.hpp"

namespace gpulab {

// Sorts each of `segments` runs of `length` keys in place: ascending, stable, and with -0 equal to 0.
// A NaN goes first if its sign bit is set, and otherwise last.
struct RadixSort {
  ElementType type = ElementType::uint32;  // unsigned, float32 or float64
  int bits = 32;                           // those above are zero
  std::int64_t length = 0;
  std::int64_t segments = 1;
  void* keys = nullptr;
  std::uint32_t* payload = nullptr;  // if not null it moves with the keys, which have 32 bits or more
};

// Pointers are device pointers, and no count is zero. A call that runs out of memory has changed nothing.
namespace numerics {

void sort(const RadixSort& problem);

// Of int64, float32 or float64. `output` may be `input`.
void inclusive_sum(ElementType type, const void* input, void* output, std::int64_t count);

// `positions` has room for the zero-based position of each true element, as uint32 or int64.
void select_positions(const bool* mask, std::int64_t count, ElementType type, void* positions);

}  // namespace numerics
}  // namespace gpulab
