#include "array/ordering/key_sort.hpp"

#include <bit>

#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "array/rearrange.hpp"
#include "device/numerics/ordering.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {
namespace {

constexpr std::int64_t thread_slots = 16;
constexpr std::int64_t block_slots = 2048;

struct SortJob {
  ElementType type;
  int bits;
  Lines lines;
  bool has_payload;

  void operator()(Operands& operands) const {
    if (lines.length <= block_slots) return sort_short_lines(operands);
    void* keys = operands.modify(0, 0);
    auto* payload = static_cast<std::uint32_t*>(has_payload ? operands.modify(1, 1) : nullptr);
    numerics::sort({type, bits, lines.length, lines.count(), keys, payload});
  }

  void sort_short_lines(Operands& operands) const {
    const std::int64_t count = lines.count() * lines.length;
    const void* payload = has_payload ? operands.read(1) : nullptr;
    void* sorted = operands.create(0, count * size_of(type));
    void* moved = has_payload ? operands.create(1, count * sizeof(std::uint32_t)) : nullptr;
    if (lines.length <= thread_slots) {
      return run_kernel(sort_lines_library,
                        fmt::format("sort_in_thread<{}, {}>", device_type_name(type), thread_slots),
                        threads_over(lines.count()),
                        {operands.read(0), payload, lines.inner, lines.length, lines.count(), sorted, moved});
    }
    const auto levels = static_cast<std::int64_t>(std::bit_width<std::uint64_t>(lines.length - 1));
    const auto blocks = static_cast<unsigned>(((lines.count() << levels) + block_slots - 1) / block_slots);
    run_kernel(sort_lines_library, fmt::format("sort_in_block<{}, {}>", device_type_name(type), block_slots),
               {{blocks, 1, 1}, {256, 1, 1}},
               {operands.read(0), payload, lines.length, lines.count(), levels, sorted, moved});
  }
};

// Sees each array as `from`, swaps its first two dimensions, and gives it the shape `to`.
Keyed turned(Keyed keyed, const Shape& from, const Shape& to) {
  const auto turn = [&](const Array& array) { return permute(array.reshaped(from), {1, 0, 2}).reshaped(to); };
  keyed.keys = turn(keyed.keys);
  if (keyed.payload) keyed.payload = turn(*keyed.payload);
  return keyed;
}

}  // namespace

bool keeps_order_of_nans(std::int64_t length) { return length <= block_slots; }

Keyed sort_keys(Keyed keyed, std::size_t dimension, int bits) {
  const Shape shape = keyed.keys.shape();
  const Lines lines(shape, dimension);
  if (lines.inner > 1 && lines.length > thread_slots) {
    const Shape by_columns{lines.length, lines.inner, lines.outer};
    keyed = turned(std::move(keyed), {lines.inner, lines.length, lines.outer}, by_columns);
    return turned(sort_keys(std::move(keyed), 0, bits), by_columns, shape);
  }
  const SortJob job{keyed.keys.type(), bits, lines, keyed.payload.has_value()};
  std::vector<ResultType> types = {{job.type, shape}};
  std::vector<Array> arrays;
  arrays.push_back(std::move(keyed.keys));
  if (job.has_payload) {
    types.push_back({ElementType::uint32, shape});
    arrays.push_back(std::move(*keyed.payload));
  }
  arrays = record_routine(arrays, types, job);
  return {arrays[0], job.has_payload ? std::optional(arrays[1]) : std::nullopt};
}

}  // namespace gpulab
