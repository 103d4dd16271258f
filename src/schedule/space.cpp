#include "schedule/space.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "schedule/moves.hpp"

namespace gpulab::schedule {
namespace {

template <class T>
int number_in(std::vector<T>& list, const T& entry) {
  const auto number = static_cast<int>(std::ranges::find(list, entry) - list.begin());
  if (number == std::ssize(list)) list.push_back(entry);
  return number;
}

// The view's own coordinates of its element number `element`.
Extents coordinates_in(const Region& view, std::int64_t element) {
  Extents coordinates;
  for (const Axis& axis : view.axes) {
    coordinates.push_back(element % axis.extent);
    element /= axis.extent;
  }
  return coordinates;
}

}  // namespace

Moves moves_of(const Space& space, Access access) {
  const Position& position = space.positions[access.position];
  const Box& box = space.boxes[access.box];
  Moves moves;
  for (std::size_t axis = 0; axis < box.size(); ++axis) {
    if (box[axis].length() > 1 && position.strides[axis] != 0)
      moves.push_back({axis, box[axis].length(), position.strides[axis]});
  }
  if (position.inner.stride != 0) moves.push_back({box.size(), position.inner.extent, position.inner.stride});
  std::ranges::sort(moves, std::greater{}, [](const Move& move) { return std::abs(move.stride); });
  return moves;
}

Displacement displacement_of(std::span<const Move> moves, std::int64_t unit) {
  Displacement displacement;
  for (const Move& move : moves) displacement.add(move.stride / unit, move.extent);
  return displacement;
}

Position position_from(Offset first, const Box& box, const Moves& moves, std::int64_t inner_extent) {
  Position position{first, Extents(box.size(), 0), {inner_extent, 0}};
  for (const Move& move : moves) {
    if (move.axis == box.size()) {
      position.inner.stride = move.stride;
    } else {
      position.strides[move.axis] = move.stride;
      position.offset.value -= move.stride * box[move.axis].low;
    }
  }
  return position;
}

Space::Space(const Extents& extents) : boxes(1) {
  for (const std::int64_t extent : extents) {
    axes.push_back({extent});
    boxes[0].push_back({0, extent});
  }
}

int Space::add(const Position& position) { return number_in(positions, position); }

int Space::add(const Box& box) { return number_in(boxes, box); }

std::int64_t Space::volume(int box) const {
  std::int64_t product = 1;
  for (const Interval& interval : boxes[box]) product *= interval.length();
  return product;
}

bool Space::contains(int outer, int inner) const {
  return std::ranges::equal(boxes[outer], boxes[inner], [](const Interval& one, const Interval& other) {
    return one.low <= other.low && other.high <= one.high;
  });
}

int Space::hull(int one, int other) {
  Box box = boxes[one];
  for (std::size_t axis = 0; axis < box.size(); ++axis) {
    box[axis] = {std::min(box[axis].low, boxes[other][axis].low),
                 std::max(box[axis].high, boxes[other][axis].high)};
  }
  return add(box);
}

std::int64_t Space::first_element(Access access) const {
  const Position& position = positions[access.position];
  std::int64_t element = position.offset.value;
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
    element += boxes[access.box][axis].low * position.strides[axis];
  return element;
}

Interval Space::reach(Access access) const {
  const Moves moves = moves_of(*this, access);
  const Displacement displacement = displacement_of({moves.data(), moves.size()});
  const std::int64_t first = first_element(access);
  return {first + displacement.least, first + displacement.most + 1};
}

Coverage Space::coverage(Access access, std::int64_t count) const {
  const Moves moves = moves_of(*this, access);
  std::int64_t covered = 1;
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    if (std::abs(move->stride) != covered) return Coverage::partial;
    covered *= move->extent;
  }
  if (covered != count) return Coverage::partial;
  return covered == reads(access) ? Coverage::once : Coverage::repeated;
}

bool Space::agrees(Access access, int position) const {
  const Position& one = positions[access.position];
  const Position& other = positions[position];
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (boxes[access.box][axis].length() > 1 && one.strides[axis] != other.strides[axis]) return false;
  }
  return one.offset.drift == other.offset.drift && one.inner.stride == other.inner.stride &&
         first_element(access) == first_element({position, access.box});
}

// If each loop axis moves the view's coordinates by a fixed step, and none of them ever carries into
// the next, then the input's element number is linear in the loop's coordinates too.
std::optional<int> Space::through(const Region& view, Access access) {
  Offset offset = view.offset;
  if (const int drift = positions[access.position].offset.drift; drift != no_drift) {
    if (offset.drift != no_drift || view.axes.size() != 1 || view.axes[0].stride != 1) return std::nullopt;
    offset.drift = drift;
  }
  const std::int64_t first = first_element(access);
  const Extents start = coordinates_in(view, first);
  SmallVector<Displacement> displacements(start.size());
  for (std::size_t digit = 0; digit < start.size(); ++digit)
    offset.value += start[digit] * view.axes[digit].stride;
  Moves moves = moves_of(*this, access);
  for (Move& move : moves) {
    const Extents next = coordinates_in(view, first + std::exchange(move.stride, 0));
    for (std::size_t digit = 0; digit < start.size(); ++digit) {
      const std::int64_t step = next[digit] - start[digit];
      const std::int64_t limit = view.axes[digit].extent;
      move.stride += step * view.axes[digit].stride;
      displacements[digit].add(step, move.extent);
      if (start[digit] + displacements[digit].least >= 0 && start[digit] + displacements[digit].most < limit)
        continue;
      const bool is_split = limit % step == 0 && split(move.axis, limit / std::abs(step));
      return is_split ? through(view, access) : std::nullopt;
    }
  }
  return add(position_from(offset, boxes[access.box], moves, positions[access.position].inner.extent));
}

bool Space::split(std::size_t axis, std::int64_t extent) {
  if (axis >= axes.size() || extent <= 1 || extent >= axes[axis].extent || axes[axis].extent % extent != 0)
    return false;
  const auto is_in_one_run = [&](const Interval& part) {
    return part.low / extent == (part.high - 1) / extent;
  };
  for (const Box& box : boxes) {
    if (!is_in_one_run(box[axis]) && (box[axis].low % extent != 0 || box[axis].high % extent != 0))
      return false;
  }
  const auto next = static_cast<std::ptrdiff_t>(axis) + 1;
  for (Box& box : boxes) {
    const Interval part = box[axis];
    box[axis] = {part.low % extent, (part.high - 1) % extent + 1};
    box.insert(box.begin() + next, {part.low / extent, (part.high - 1) / extent + 1});
  }
  for (Position& position : positions)
    position.strides.insert(position.strides.begin() + next, position.strides[axis] * extent);
  axes.insert(axes.begin() + next, {axes[axis].extent / extent, axes[axis].is_reduced});
  axes[axis].extent = extent;
  return true;
}

}  // namespace gpulab::schedule
