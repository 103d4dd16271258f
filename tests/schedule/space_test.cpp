// The arithmetic of positions, against counting out every element.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "schedule/windows.hpp"

namespace gpulab::schedule {
namespace {

std::vector<std::int64_t> elements_of(const Layout& picked) {
  std::vector<std::int64_t> elements;
  for (std::int64_t number = 0; number < picked.count(); ++number) {
    std::int64_t rest = number;
    elements.push_back(picked.offset());
    for (const Axis& axis : picked.axes()) {
      elements.back() += rest % axis.extent * axis.stride;
      rest /= axis.extent;
    }
  }
  return elements;
}

Layout random_slice(std::mt19937& random, const Extents& extents) {
  Layout slice;
  SmallVector<Axis> axes;
  std::int64_t stride = 1;
  for (const std::int64_t extent : extents) {
    const std::int64_t step = std::array{1, 1, 1, 1, 2, -1}[random() % 6];
    const bool is_whole = random() % 3 == 0;
    const std::int64_t first =
        is_whole ? (step < 0 ? extent - 1 : 0) : static_cast<std::int64_t>(random() % extent);
    const std::int64_t most = step < 0 ? first + 1 : (extent - 1 - first) / step + 1;
    slice.shift(first * stride);
    axes.push_back({is_whole ? most : 1 + static_cast<std::int64_t>(random() % most), step * stride});
    stride *= extent;
  }
  if (random() % 4 == 0) std::swap(axes[0], axes[1]);
  for (const Axis& axis : axes) slice.append(axis);
  return slice;
}

Region region_of(const Layout& picked) {
  return {{picked.offset()}, {picked.axes().data(), picked.axes().size()}};
}

// Empty outside the access's box.
std::optional<std::int64_t> element_at(const Space& space, std::optional<Access> access, std::int64_t point) {
  if (!access) return std::nullopt;
  std::int64_t element = space.positions[access->position].offset.value;
  for (std::size_t axis = 0; axis < space.axes.size(); point /= space.axes[axis++].extent) {
    const std::int64_t at = point % space.axes[axis].extent;
    if (at < space.boxes[access->box][axis].low || at >= space.boxes[access->box][axis].high)
      return std::nullopt;
    element += at * space.positions[access->position].strides[axis];
  }
  return element;
}

TEST(Space, AReadMeetsARegionExactlyWhereItsElementsDo) {
  std::mt19937 random(1);
  int mixed = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    const Extents extents = {2 + static_cast<int>(random() % 5), 1 + static_cast<int>(random() % 5),
                             1 + static_cast<int>(random() % 3)};
    const Layout read = random_slice(random, extents);
    const Layout written = random_slice(random, extents);
    Space space({read.count()});
    const Access access{space.through(region_of(read), {space.add(Position{{}, {1}})}).value()};
    const std::optional<Overlap> overlap = space.overlap_with(region_of(written), access);
    if (!overlap) continue;
    mixed += overlap->is_mixed() ? 1 : 0;
    std::map<std::int64_t, std::optional<std::int64_t>> own_numbers;
    std::int64_t number = 0;
    for (const std::int64_t element : elements_of(written)) own_numbers[element] = number++;
    std::int64_t point = 0;
    for (const std::int64_t element : elements_of(read)) {
      ASSERT_EQ(element_at(space, access, point), element) << "trial " << trial;
      ASSERT_EQ(element_at(space, overlap->inside, point), own_numbers[element]) << "trial " << trial;
      if (!own_numbers[element])
        ASSERT_EQ(element_at(space, overlap->outside, point), element) << "trial " << trial;
      ++point;
    }
  }
  EXPECT_GT(mixed, 3000);
}

}  // namespace
}  // namespace gpulab::schedule
