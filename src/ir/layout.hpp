// Which elements of an array a slice, a permutation or an expansion picks, and in what order.
#pragma once

#include <cstdint>

#include "core/shape.hpp"

namespace gpulab {

struct Axis {
  std::int64_t extent = 1;
  std::int64_t stride = 0;

  bool operator==(const Axis&) const = default;
};

// Element (i, j, ...) is number offset + i * axes[0].stride + j * axes[1].stride + ... of the source.
class Layout {
 public:
  explicit Layout(std::int64_t offset = 0) : offset_(offset) {}

  static Layout dense(std::int64_t count);

  // Each dimension of `from` equals that of `to`, or is 1 and repeats.
  static Layout expansion(const Shape& from, const Shape& to);

  // Adds a slower axis. One of extent 1 is dropped, and one that continues the last is merged with it.
  void append(Axis axis);
  void shift(std::int64_t elements) { offset_ += elements; }

  std::int64_t offset() const { return offset_; }
  const SmallVector<Axis>& axes() const { return axes_; }
  std::int64_t count() const;

  bool operator==(const Layout&) const = default;

 private:
  std::int64_t offset_;
  SmallVector<Axis> axes_;
};

}  // namespace gpulab
