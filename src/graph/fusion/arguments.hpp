// Packs the one struct that a generated kernel takes, as the device's compiler lays it out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/error.hpp"

namespace gpulab {

class Arguments {
 public:
  static constexpr std::size_t capacity = 4096;  // the limit of the oldest supported cards
  static constexpr std::size_t max_extra_outputs = 8;

  // Upper bounds, for a loop with `rank` axes: one load or store, and all that is not an input.
  static constexpr std::size_t access_bytes(std::size_t rank) { return 8 * (rank + 2); }
  static constexpr std::size_t fixed_bytes(std::size_t rank) {
    return 128 + 8 * rank + (rank <= 8 ? max_extra_outputs + 1 : 1) * access_bytes(rank);
  }

  explicit Arguments(bool wide) : wide_(wide) {}

  // Every field is aligned to its own size.
  void add(const void* value, std::size_t bytes) {
    size_ = (size_ + bytes - 1) & ~(bytes - 1);
    if (size_ + bytes > capacity) fail("kernel:arguments", "an expression needs too many kernel arguments");
    std::memcpy(bytes_.data() + size_, value, bytes);
    size_ += bytes;
  }

  void add_pointer(const void* pointer) { add(static_cast<const void*>(&pointer), sizeof pointer); }

  void add_index(std::int64_t value) {
    const auto narrow = static_cast<std::int32_t>(value);
    wide_ ? add(&value, sizeof value) : add(&narrow, sizeof narrow);
  }

  void* data() { return bytes_.data(); }
  std::size_t padded_size() const { return (size_ + 15) / 16 * 16; }

 private:
  alignas(16) std::array<std::byte, capacity> bytes_;
  std::size_t size_ = 0;
  bool wide_;
};

}  // namespace gpulab
