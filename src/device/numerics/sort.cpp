// Sorts keys, with or without a payload.
#include <algorithm>
#include <climits>
#include <cmath>
#include <span>

#include "device/cuda/cub.hpp"
#include "device/numerics/dispatch.hpp"
#include "device/numerics/ordering.hpp"

namespace gpulab {
namespace cuda {

// A segmented sort gives each segment one block, so a few long ones are better sorted one by one.
static std::int64_t segments_at_once(const RadixSort& problem) {
  constexpr std::int64_t keys_worth_a_launch = 16384;  // what a block sorts in the time of a whole small sort
  constexpr std::int64_t keys_that_fill_a_gpu = 1 << 21;
  if (problem.length > std::min(problem.segments * keys_worth_a_launch, keys_that_fill_a_gpu)) return 1;
  return std::min(problem.segments, INT_MAX / problem.length);
}

static void sort(const RadixSort& problem) {
  as_one_launch("sort", [&] {
    const std::int64_t batch = segments_at_once(problem);
    const std::size_t key_bytes = size_of(problem.type);
    const Buffer spare_keys(batch * problem.length * key_bytes);
    const Buffer spare_payload(problem.payload ? batch * problem.length * sizeof(std::uint32_t) : 0);
    // The last batch ends with the last segment, so that all are alike; sorting twice does no harm.
    const auto batch_from = [&](std::int64_t segment) {
      const std::int64_t first = std::min(segment, problem.segments - batch) * problem.length;
      return CubSort{cub_type(problem.type),
                     problem.bits,
                     problem.length,
                     batch,
                     {static_cast<std::byte*>(problem.keys) + first * key_bytes, spare_keys.data()},
                     {problem.payload ? problem.payload + first : nullptr,
                      static_cast<std::uint32_t*>(spare_payload.data())}};
    };
    CubSort part = batch_from(0);
    const Buffer workspace = cub_workspace(cub().gpulab_cub_sort, &part);
    for (std::int64_t segment = 0; segment < problem.segments; segment += batch) {
      part = batch_from(segment);
      run_cub(workspace, cub().gpulab_cub_sort, &part);
    }
  });
}

}  // namespace cuda

namespace cpu {

template <class Key>
static bool key_precedes(Key first, Key second) {
  const auto side = [](Key key) { return !std::isnan(key) ? 0 : std::signbit(key) ? -1 : 1; };
  return first < second || side(first) < side(second);
}

namespace {

template <class Key>
struct [[gnu::packed]] KeyAndPayload {
  Key key;
  std::uint32_t payload;
};

}  // namespace

template <class Key>
static void sort_segments(const RadixSort& problem) {
  const Buffer workspace(problem.payload == nullptr ? 0 : problem.length * sizeof(KeyAndPayload<Key>));
  for (std::int64_t start = 0; start < problem.length * problem.segments; start += problem.length) {
    Key* keys = static_cast<Key*>(problem.keys) + start;
    if (problem.payload == nullptr) {
      std::stable_sort(keys, keys + problem.length, key_precedes<Key>);
      continue;
    }
    std::uint32_t* payload = problem.payload + start;
    const std::span pairs(static_cast<KeyAndPayload<Key>*>(workspace.data()), problem.length);
    for (std::size_t at = 0; at < pairs.size(); ++at) pairs[at] = {keys[at], payload[at]};
    std::stable_sort(pairs.begin(), pairs.end(), [](KeyAndPayload<Key> one, KeyAndPayload<Key> other) {
      return key_precedes<Key>(one.key, other.key);
    });
    for (std::size_t at = 0; at < pairs.size(); ++at) {
      keys[at] = pairs[at].key;
      payload[at] = pairs[at].payload;
    }
  }
}

static void sort(const RadixSort& problem) {
  as_one_launch("sort", [&] {
    switch (problem.type) {
      case ElementType::uint8: sort_segments<std::uint8_t>(problem); break;
      case ElementType::uint16: sort_segments<std::uint16_t>(problem); break;
      case ElementType::uint32: sort_segments<std::uint32_t>(problem); break;
      case ElementType::uint64: sort_segments<std::uint64_t>(problem); break;
      case ElementType::float32: sort_segments<float>(problem); break;
      default: sort_segments<double>(problem);
    }
  });
}

}  // namespace cpu

void numerics::sort(const RadixSort& problem) { for_device(cuda::sort, cpu::sort)(problem); }

}  // namespace gpulab
