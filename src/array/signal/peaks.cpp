#include "array/signal/peaks.hpp"

#include "array/libraries.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view peaks_cuh;
}

namespace {

constexpr DeviceLibrary peaks_library{&embedded::peaks_cuh, &numbers_library};

// The extremes of each block of 32 samples, then of each 32 of those, and so on.
Buffer block_extremes(const void* samples, ElementType type, std::int64_t count) {
  constexpr std::int64_t fan = 32;
  const std::size_t entry_bytes = 2 * size_of(type);
  Buffer table((count / (fan - 1) + fan) * entry_bytes);
  auto* level = static_cast<std::byte*>(table.data());
  for (const void* below = samples; count > fan;) {
    const std::int64_t blocks = (count + fan - 1) / fan;
    run_kernel(peaks_library, fmt::format("merge_extremes<{}>", device_type_name(type)), threads_over(blocks),
               {level, below, count, std::int64_t{below == samples ? 1 : 2}});
    below = level;
    level += blocks * entry_bytes;
    count = blocks;
  }
  return table;
}

}  // namespace

Array peak_starts(const Array& signal) {
  const ElementType type = signal.type();
  const std::int64_t count = signal.count();
  return record_routine({signal}, {ElementType::logical, signal.shape()}, [=](Operands& operands) {
    const Buffer table = block_extremes(operands.read(0), type, count);
    run_kernel(peaks_library, fmt::format("mark_peaks<{}>", device_type_name(type)), threads_over(count),
               {operands.create(0, count), operands.read(0), table.data(), count});
  });
}

std::vector<Array> peak_shapes(const Array& signal, const Array& peaks,
                               const std::optional<Array>& positions) {
  const ElementType type = signal.type();
  const std::int64_t count = signal.count();
  const std::int64_t found = peaks.count();
  std::vector<Array> inputs{signal, peaks};
  if (positions) inputs.push_back(*positions);
  const bool has_positions = positions.has_value();
  const std::vector<ResultType> results(2, {type, peaks.shape()});
  return record_routine(inputs, results, [=](Operands& operands) {
    const Buffer table = block_extremes(operands.read(0), type, count);
    run_kernel(peaks_library, fmt::format("measure_peaks<{}>", device_type_name(type)), threads_over(found),
               {operands.create(0, found * size_of(type)), operands.create(1, found * size_of(type)),
                operands.read(0), table.data(), count, operands.read(1), found,
                has_positions ? operands.read(2) : nullptr});
  });
}

}  // namespace gpulab
