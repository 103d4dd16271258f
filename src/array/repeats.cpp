#include "array/repeats.hpp"

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "device/buffer.hpp"
#include "runtime/position_type.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view repeats_cuh;
}

namespace {

constexpr DeviceLibrary repeats_library{&embedded::repeats_cuh};

}  // namespace

Array last_occurrences(const Array& positions) {
  const std::int64_t count = positions.count();
  const std::int64_t slots = count + count / 2 + 1;
  const ElementType type = position_type(slots);
  const Array last = record_routine({positions}, {type, positions.shape()}, [=](Operands& operands) {
    const Buffer table(slots * size_of(type));
    void* last_of = operands.create(0, count * size_of(type));
    device().zero(table.data(), table.bytes());
    for (const char* pass : {"claim_slots", "read_slots"}) {
      run_kernel(repeats_library, fmt::format("{}<uint{}>", pass, 8 * size_of(type)), threads_over(count),
                 {operands.read(0), count, table.data(), slots, last_of});
    }
  });
  return convert(last, ElementType::int64);
}

Array last_positions(const Array& keys, std::int64_t range) {
  const std::int64_t count = keys.count();
  const ElementType key_type = narrowest_position_type(range);
  const ElementType type = position_type(count);
  const Array table =
      record_routine({narrow_positions(keys, key_type)}, {type, {range, 1}}, [=](Operands& operands) {
        void* slots = operands.create(0, range * size_of(type));
        device().zero(slots, range * size_of(type));
        run_kernel(repeats_library,
                   fmt::format("note_last<{}, uint{}>", device_type_name(key_type), 8 * size_of(type)),
                   threads_over(count), {operands.read(0), count, slots});
      });
  return convert(table, ElementType::int64) - int64_constant(1);
}

}  // namespace gpulab
