#include "ir/layout.hpp"

namespace gpulab {

Layout Layout::dense(std::int64_t count) {
  Layout layout;
  layout.append({count, 1});
  return layout;
}

Layout Layout::expansion(const Shape& from, const Shape& to) {
  Layout layout;
  std::int64_t stride = 1;
  for (std::size_t dimension = 0; dimension < to.rank(); ++dimension) {
    layout.append({to[dimension], from[dimension] == 1 ? 0 : stride});
    stride *= from[dimension];
  }
  return layout;
}

void Layout::append(Axis axis) {
  if (axis.extent == 1) return;
  if (!axes_.empty() && axes_.back().stride * axes_.back().extent == axis.stride) {
    axes_.back().extent *= axis.extent;
  } else {
    axes_.push_back(axis);
  }
}

std::int64_t Layout::count() const {
  std::int64_t product = 1;
  for (const Axis& axis : axes_) product *= axis.extent;
  return product;
}

}  // namespace gpulab
