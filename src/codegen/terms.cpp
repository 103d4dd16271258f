#include "codegen/terms.hpp"

#include <algorithm>

namespace gpulab::codegen {

using namespace schedule;

std::uint16_t TermList::addressing_for(const Position& position) {
  const auto is_alike = [&](const Position* other) {
    return other->strides == position.strides && other->inner.stride == position.inner.stride;
  };
  const auto number =
      static_cast<std::uint16_t>(std::ranges::find_if(addressed_, is_alike) - addressed_.begin());
  if (number < addressed_.size()) return number;
  addressed_.push_back(&position);
  Terms terms{.field = next_field(), .ends_with_turn = position.inner.stride != 0};
  for (std::size_t axis = 0; axis < axes_.sources.size(); ++axis) {
    const std::int64_t stride = position.strides[axes_.sources[axis]];
    if (stride == 0) continue;
    const bool is_unit = stride == 1 && (axis == 0 || program_.loop.fixed_team > 0);
    (is_unit ? terms.unit_axes : terms.axes) |= std::uint64_t{1} << axis;
    if (!is_unit) parameters_.add_index(stride);
  }
  if (position.inner.stride != 0) parameters_.add_index(position.inner.stride);
  program_.addressings.push_back(terms);
  return number;
}

std::uint16_t TermList::condition_for(int box, int known) {
  if (box == known) return none;
  const auto number =
      static_cast<std::uint16_t>(std::ranges::find(tested_, std::pair(box, known)) - tested_.begin());
  if (number < tested_.size()) return number;
  tested_.emplace_back(box, known);
  Terms terms{.field = next_field()};
  for (std::size_t axis = 0; axis < axes_.sources.size(); ++axis) {
    const Interval part = space_.boxes[box][axes_.sources[axis]];
    if (part == space_.boxes[known][axes_.sources[axis]]) continue;
    terms.axes |= std::uint64_t{1} << axis;
    parameters_.add_index(part.low);
    parameters_.add_index(part.length());
  }
  program_.conditions.push_back(terms);
  return number;
}

std::uint16_t TermList::turns_for(std::int64_t extent) {
  if (extent == 1) return none;
  const auto known = std::ranges::find(folds_, extent, &std::pair<std::int64_t, std::uint16_t>::first);
  return known != folds_.end() ? known->second
                               : folds_.emplace_back(extent, parameters_.add_index(extent)).second;
}

}  // namespace gpulab::codegen
