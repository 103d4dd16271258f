// Finds the part of a loop in which an access falls within a region.
//
// The region's axes, sorted by stride, are the digits of a number system. The access is written in those
// digits, each of which then moves with some of the loop's axes, and must stay within its extent.
#include <algorithm>
#include <cstdlib>

#include "schedule/moves.hpp"

namespace gpulab::schedule {
namespace {

std::int64_t divide_down(std::int64_t total, std::int64_t part) {
  return total / part - (total % part < 0 ? 1 : 0);
}

struct Digit {
  std::int64_t extent;
  std::int64_t stride;      // in the array; positive
  std::int64_t own_stride;  // in the region's own numbering
};

struct Digits {
  explicit Digits(const Region& region) : first(region.offset.value) {
    std::int64_t own_stride = 1;
    for (const Axis& axis : region.axes) {
      if (axis.stride < 0) {
        first += axis.stride * (axis.extent - 1);
        own_first += own_stride * (axis.extent - 1);
      }
      list.push_back({axis.extent, std::abs(axis.stride), axis.stride < 0 ? -own_stride : own_stride});
      span += std::abs(axis.stride) * (axis.extent - 1);
      own_stride *= axis.extent;
    }
    std::ranges::sort(list, std::greater{}, &Digit::stride);
    if (list.empty() || list.back().stride > 1) list.push_back({1, 1, 0});
  }

  SmallVector<Digit> list;  // the slowest first
  std::int64_t first;       // the lowest element, in the array and in the region
  std::int64_t own_first = 0;
  std::int64_t span = 0;
};

// The turns of a move at which start + turn * step is from `least` to `most`.
Interval turns_within(std::int64_t start, std::int64_t step, std::int64_t extent, std::int64_t least,
                      std::int64_t most) {
  if (step < 0) return turns_within(-start, -step, extent, -most, -least);
  return {std::max<std::int64_t>(-divide_down(start - least, step), 0),
          std::min(divide_down(most - start, step) + 1, extent)};
}

enum class Found : std::uint8_t { nothing, box, other };

// Narrows `box` to where a digit that starts at `start` and makes `moves` is in range. The last interval of
// the box is a fold's.
Found narrow(Box& box, const Digit& digit, std::int64_t start, std::span<const Move> moves) {
  if (moves.empty()) return start >= 0 && start < digit.extent ? Found::box : Found::nothing;
  const Move& move = moves.front();
  const std::int64_t step = move.stride / digit.stride;
  const Displacement rest = displacement_of(moves.subspan(1), digit.stride);
  const Interval touching = turns_within(start, step, move.extent, -rest.most, digit.extent - 1 - rest.least);
  if (touching.length() <= 0) return Found::nothing;
  box[move.axis] = {box[move.axis].low + touching.low, box[move.axis].low + touching.high};
  if (touching.length() == 1) return narrow(box, digit, start + step * touching.low, moves.subspan(1));
  const Interval whole = turns_within(start, step, move.extent, -rest.least, digit.extent - 1 - rest.most);
  return whole == touching ? Found::box : Found::other;
}

// A box round what `part` leaves of `whole`.
Box remainder(const Box& whole, const Box& part) {
  Box rest = whole;
  const auto axis = std::ranges::mismatch(whole, part).in1 - whole.begin();
  if (!std::equal(whole.begin() + axis + 1, whole.end(), part.begin() + axis + 1)) return rest;
  if (part[axis].low == whole[axis].low) rest[axis].low = part[axis].high;
  if (part[axis].high == whole[axis].high) rest[axis].high = part[axis].low;
  return rest;
}

}  // namespace

std::optional<Overlap> Space::overlap_with(const Region& region, Access access) {
  if (region.offset.drift != positions[access.position].offset.drift) return std::nullopt;
  const Overlap nowhere{std::nullopt, access};
  const Digits digits(region);
  if (const Interval read = reach(access); read.high <= digits.first || read.low > digits.first + digits.span)
    return nowhere;

  const Interval inner{0, positions[access.position].inner.extent};
  Box box = boxes[access.box];
  box.push_back(inner);
  Moves moves = moves_of(*this, access);
  std::span<Move> left(moves.data(), moves.size());
  std::int64_t rest = first_element(access) - digits.first;
  std::int64_t own_first = digits.own_first;
  std::int64_t lower_span = digits.span;
  bool is_box = true;
  for (const Digit& digit : digits.list) {
    lower_span -= digit.stride * (digit.extent - 1);
    const auto is_own = [&](const Move& move) { return std::abs(move.stride) >= digit.stride; };
    const std::span<Move> own = left.first(std::ranges::count_if(left, is_own));
    left = left.subspan(own.size());
    const auto is_uneven = [&](const Move& move) { return move.stride % digit.stride != 0; };
    if (lower_span >= digit.stride || std::ranges::any_of(own, is_uneven)) return std::nullopt;

    // The lower digits must not stray so far that they meet the region in another turn of this one.
    const Displacement lower = displacement_of(left);
    const std::int64_t start = divide_down(rest + lower.most, digit.stride);
    rest -= start * digit.stride;
    if (rest + lower.least <= lower_span - digit.stride) {
      const std::int64_t stride = std::abs(left.front().stride);
      const bool is_split = digit.stride % stride == 0 && split(left.front().axis, digit.stride / stride);
      return is_split ? overlap_with(region, access) : std::nullopt;
    }
    const Found found = narrow(box, digit, start, own);
    if (found == Found::nothing) return nowhere;
    is_box &= found == Found::box;
    own_first += start * digit.own_stride;
    for (Move& move : own) move.stride = move.stride / digit.stride * digit.own_stride;
  }
  if (!is_box || box.back() != inner) return std::nullopt;
  box.pop_back();
  const Access inside{add(position_from({own_first}, boxes[access.box], moves, inner.high)), add(box)};
  if (box == boxes[access.box]) return Overlap{inside, std::nullopt};
  return Overlap{inside, Access{access.position, add(remainder(boxes[access.box], box))}};
}

}  // namespace gpulab::schedule
