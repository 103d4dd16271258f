#include "array/regions/distance_transform.hpp"

#include <algorithm>

#include "array/ordering/scan.hpp"
#include "array/regions/pixel_bits.hpp"
#include "device/buffer.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view distance_transform_cuh;
}

namespace {

constexpr DeviceLibrary distance_library{&embedded::distance_transform_cuh, &pixel_bits_library};

// The image as words of bits; for each word, the last set pixel up to its end; and the first from its start.
std::vector<Array> bits_and_nearest_ends(const Array& image) {
  const std::int64_t count = image.count();
  const std::int64_t words = words_for_pixels(count);
  const ResultType ends{ElementType::int32, {words, 1}};
  const ResultType types[] = {{ElementType::uint32, {words, 1}}, ends, ends};
  const std::vector<Array> packed = record_routine({&image, 1}, types, [=](Operands& operands) {
    run_kernel(distance_library, "pack_with_ends", threads_over(words),
               {operands.create(0, words * 4), operands.create(1, words * 4), operands.create(2, words * 4),
                operands.read(0), count, words});
  });
  return {packed[0], running_extreme(packed[1], 0, {})[0],
          running_extreme(packed[2], 0, {.largest = false, .reverse = true})[0]};
}

struct DistancePasses {
  DistancePasses(const Shape& shape, PixelMetric metric, bool wants_positions)
      : count(shape.count()), with_positions(wants_positions) {
    std::int64_t farthest = 0;
    for (const std::int64_t extent : shape.extents()) {
      if (extent > 1) extents.push_back(extent);
      farthest += (extent + 8) * (metric == PixelMetric::euclidean ? extent + 8 : 1);
    }
    while (extents.size() < 2) extents.push_back(1);
    cost = farthest < std::int64_t{1} << 31 ? ElementType::uint32 : ElementType::uint64;
    types = fmt::format("PixelMetric({}), {}", static_cast<int>(metric), device_type_name(cost));
  }

  Buffer sources_along(const Buffer& costs, std::int64_t inner, std::int64_t length) const {
    if (length <= 16) return {};
    const std::int64_t lines = count / length;
    const std::int64_t last_post = (length + 6) / 8;
    Buffer sources(lines * (last_post + 1) * 4);
    std::int64_t coarsest = 1;
    while (coarsest * 8 < last_post) coarsest *= 8;
    for (std::int64_t step = coarsest; step > 0; step /= 8) {
      const std::int64_t parts = (last_post + step - 1) / step + 1;
      run_kernel(distance_library, fmt::format("find_sources<{}>", types), threads_over(lines * parts),
                 {sources.data(), costs.data(), inner, length, parts, lines * parts, step,
                  std::int64_t{step == coarsest}});
    }
    return sources;
  }

  void operator()(Operands& operands) const {
    const std::size_t cost_bytes = count * size_of(cost);
    const std::size_t position_bytes = with_positions ? count * 4 : 0;
    Buffer costs(cost_bytes);
    Buffer positions(position_bytes);
    run_kernel(distance_library, fmt::format("costs_down_columns<{}>", types), threads_over((count + 3) / 4),
               {costs.data(), positions.data(), operands.read(0), operands.read(1), operands.read(2),
                extents[0], count, words_for_pixels(count)});
    std::int64_t inner = extents[0];
    for (std::size_t axis = 1; axis < extents.size(); inner *= extents[axis++]) {
      const bool is_last = axis + 1 == extents.size();
      const std::int64_t length = extents[axis];
      const std::int64_t parts = (length + 7) / 8;
      const std::int64_t tasks = count / length * parts;
      const Buffer sources = sources_along(costs, inner, length);
      Buffer results = is_last ? Buffer::borrowed(operands.create(0, count * 4)) : Buffer(cost_bytes);
      Buffer nearest = is_last && with_positions ? Buffer::borrowed(operands.create(1, position_bytes))
                                                 : Buffer(position_bytes);
      run_kernel(distance_library,
                 fmt::format("costs_along_lines<{}, {}, {}>", types,
                             device_type_name(is_last ? ElementType::float32 : cost), with_positions),
                 threads_over(tasks),
                 {results.data(), nearest.data(), costs.data(), positions.data(), sources.data(), inner,
                  length, parts, tasks});
      costs = std::move(results);
      positions = std::move(nearest);
    }
  }

  std::int64_t count;
  bool with_positions;
  Extents extents;  // those over 1, and at least two
  ElementType cost;
  std::string types;
};

}  // namespace

std::vector<Array> distance_transform(const Array& image, PixelMetric metric, bool with_positions) {
  const Shape& shape = image.shape();
  if (shape.count() == 0) {
    return {filled(Scalar::of(ElementType::float32, 0), shape),
            filled(Scalar::of(ElementType::uint32, 0), shape)};
  }
  const ResultType types[] = {{ElementType::float32, shape}, {ElementType::uint32, shape}};
  return record_routine(bits_and_nearest_ends(image), std::span(types).first(with_positions ? 2 : 1),
                        DistancePasses(shape, metric, with_positions));
}

}  // namespace gpulab
