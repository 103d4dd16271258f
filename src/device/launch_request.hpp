// A launch that owns its arguments, so that it can be made later.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/small_vector.hpp"

namespace gpulab {

class Kernel;

struct LaunchShape {
  std::array<unsigned, 3> grid = {1, 1, 1};
  std::array<unsigned, 3> block = {1, 1, 1};
  unsigned shared_bytes = 0;

  bool operator==(const LaunchShape&) const = default;
};

struct LaunchRequest {
  Kernel* kernel = nullptr;
  LaunchShape shape = {};
  SmallVector<std::byte, 128> bytes = {};
  SmallVector<std::uint32_t, 12> starts = {};

  // Returns where the copy is, until the next one is added.
  std::byte* add(const void* argument, std::size_t size) {
    starts.push_back(static_cast<std::uint32_t>(bytes.size()));
    bytes.insert(bytes.end(), static_cast<const std::byte*>(argument),
                 static_cast<const std::byte*>(argument) + size);
    return bytes.data() + starts.back();
  }

  SmallVector<void*, 16> addresses() const {
    SmallVector<void*, 16> list;
    for (const std::uint32_t start : starts) list.push_back(const_cast<std::byte*>(bytes.data()) + start);
    return list;
  }

  bool operator==(const LaunchRequest&) const = default;
};

}  // namespace gpulab
