#include "codegen/axes.hpp"

#include <algorithm>
#include <cstdlib>

namespace gpulab::codegen {
namespace {

using namespace schedule;

bool moves(const Value& value) { return value.form == Form::load || value.form == Form::counter; }

// Whether `axis` carries on where the `extent` steps of `faster` end.
bool continues(const Task& task, std::size_t faster, std::int64_t extent, std::size_t axis) {
  const Space& space = task.space;
  const auto follows = [&](int position) {
    return space.positions[position].strides[axis] == space.positions[position].strides[faster] * extent;
  };
  const auto spans = [&](int box) {
    return space.boxes[box][faster] == space.boxes[0][faster] &&
           space.boxes[box][axis] == space.boxes[0][axis];
  };
  const auto allows_store = [&](const Store& store) { return follows(store.position); };
  return std::ranges::all_of(task.stores, allows_store) &&
         std::ranges::all_of(task.values, [&](const Value& value) {
           return moves(value) ? follows(value.access.position) : spans(value.box) && spans(value.access.box);
         });
}

}  // namespace

Axes::Axes(const Task& task) {
  const auto& axes = task.space.axes;
  for (const bool is_leading : {true, false}) {
    const std::size_t first = sources.size();
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      if ((axes[axis].is_reduced == axes[0].is_reduced) != is_leading) continue;
      if (sources.size() > first && !task.patch && continues(task, sources.back(), extents.back(), axis)) {
        extents.back() *= axes[axis].extent;
      } else {
        sources.push_back(axis);
        extents.push_back(axes[axis].extent);
      }
    }
    if (is_leading && task.order) leading = sources.size();
  }
  // A map's other axes can come in any order, so the one that a load is contiguous on goes second.
  for (const Value& value : task.order || task.patch ? std::span<const Value>() : task.values) {
    const Extents& strides = task.space.positions[value.access.position].strides;
    if (value.form != Form::load || std::abs(strides[0]) <= 1) continue;
    for (std::size_t axis = 1; axis < sources.size() && !is_transposed; ++axis) {
      is_transposed = std::abs(strides[sources[axis]]) == 1;
      if (!is_transposed) continue;
      std::swap(sources[1], sources[axis]);
      std::swap(extents[1], extents[axis]);
    }
  }
}

}  // namespace gpulab::codegen
