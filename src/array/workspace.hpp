// Keeps a function's workspace near the size of its data, by working in pieces.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "device/device.hpp"

namespace gpulab {

// How many of `count` items to take at once, where each needs `item_bytes` of workspace. All of them, if
// that is modest beside `data_bytes` or too small a part of the device to be worth more launches.
inline std::int64_t piece_length(std::int64_t count, std::size_t item_bytes, std::size_t data_bytes) {
  const std::size_t negligible = device().properties().total_bytes / 1024;
  if (count * item_bytes <= std::max(3 * data_bytes, negligible)) return count;
  return static_cast<std::int64_t>(std::max(data_bytes, negligible) / item_bytes) + 1;
}

}  // namespace gpulab
