#include "array/ordering/primitives.hpp"

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/libraries.hpp"
#include "array/reduce.hpp"
#include "device/numerics/ordering.hpp"
#include "runtime/assignment.hpp"
#include "runtime/position_type.hpp"
#include "runtime/routine.hpp"

namespace gpulab {

Array positions_of(const Array& mask) {
  const std::int64_t count = mask.count();
  // It is stored below, and counting one that cannot be would take hours.
  if (mask.bytes() > device().properties().total_bytes) throw OutOfMemory(mask.bytes());
  const auto found = static_cast<std::int64_t>(read_number(sum_of_all(convert(mask, ElementType::float64))));
  if (found == count) return sequence({count, 1});
  const ElementType type = position_type(count);
  const Array positions = record_routine({mask}, {type, {found, 1}}, [=](Operands& operands) {
    numerics::select_positions(static_cast<const bool*>(operands.read(0)), count, type,
                               operands.create(0, found * size_of(type)));
  });
  return convert(positions, ElementType::int64);
}

Array prefix_sum(const Array& array) {
  const ElementType type = is_float(array.type()) ? array.type() : ElementType::int64;
  const std::int64_t count = array.count();
  return record_routine({convert(array, type)}, {type, array.shape()}, [=](Operands& operands) {
    numerics::inclusive_sum(type, operands.read(0), operands.reuse(0, 0), count);
  });
}

Array count_not_above(const Array& table, const Array& array) {
  static constexpr ScalarOp search{"lookup", "count_not_above(static_cast<const A*>(table), b, a)",
                                   Cost::transcendental, &sorted_search_library};
  const Array entries = int64_constant(table.count());
  return apply_with_table(search, ElementType::int64, array.shape(), table, {&array, &entries});
}

Array scatter(const Array& values, const Array& positions) {
  return assign_at(unfilled(values.type(), values.shape()), positions, values);
}

}  // namespace gpulab
