// Owns one allocation on the device.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/error.hpp"
#include "device/device.hpp"

namespace gpulab {

// Has its own type so that the scheduler can free memory and try again.
class OutOfMemory : public Error {
 public:
  // The message gives the bytes asked for, held by gpulab, and in all.
  explicit OutOfMemory(std::size_t bytes);

  // For a caller that sees one only as the host's own error.
  static inline std::atomic<std::uint64_t> count = 0;
};

class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t bytes) : data_(bytes > 0 ? device().allocate(bytes) : nullptr), bytes_(bytes) {}
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Buffer() {
    if (bytes_ > 0) device().release(data_, bytes_);
  }

  // Memory that the device can reach and that belongs to someone else.
  static Buffer borrowed(void* memory) {
    Buffer buffer;
    buffer.data_ = memory;
    return buffer;
  }

  void* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }

 private:
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace gpulab
