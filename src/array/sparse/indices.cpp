#include "array/sparse/indices.hpp"

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/libraries.hpp"
#include "array/ordering/primitives.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "runtime/assignment.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::embedded {
extern const std::string_view sparse_entries_cuh;
}

namespace gpulab::sparse {
namespace {

constexpr auto int64 = ElementType::int64;

Array with_number(const ScalarOp& op, const Array& indices, std::int64_t number) {
  const Array constant = int64_constant(number);
  return apply(op, int64, indices.shape(), {&indices, &constant});
}

}  // namespace

constexpr DeviceLibrary entries_library{&embedded::sparse_entries_cuh, &numbers_library};

Array shifted(const Array& indices, std::int64_t offset) {
  static constexpr ScalarOp op{"sparse", "a + b"};
  return with_number(op, indices, offset);
}

Array quotient(const Array& indices, std::int64_t divisor) {
  static constexpr ScalarOp op{"sparse", "a / b", Cost::division};
  return with_number(op, indices, divisor);
}

Array remainder(const Array& indices, std::int64_t divisor) {
  static constexpr ScalarOp op{"sparse", "a % b", Cost::division};
  return with_number(op, indices, divisor);
}

Array add_scaled(const Array& indices, const Array& others, std::int64_t scale) {
  static constexpr ScalarOp op{"sparse", "a + b * c"};
  const Array constant = int64_constant(scale);
  const Shape shape = expanded_shape("sparse", indices.shape(), others.shape());
  return apply(op, int64, shape, {&indices, &others, &constant});
}

Array count_below(const Array& table, const Array& indices) {
  return count_not_above(table, convert(shifted(indices, -1), table.type()));
}

Found find_in(const Array& table, const Array& indices) {
  static constexpr ScalarOp before{"sparse", "a > b ? a - b : 0"};
  const Array position = with_number(before, count_not_above(table, indices), 1);
  return {position, equals(take(table, position), indices)};
}

Array stacked(std::span<const Array> columns) {
  std::int64_t count = 0;
  for (const Array& column : columns) count += column.count();
  Array all = zero_of(columns.front().type(), {count, 1});
  std::int64_t offset = 0;
  for (const Array& column : columns) {
    if (column.count() == count) return column;
    Layout region(std::exchange(offset, offset + column.count()));
    region.append({column.count(), 1});
    if (column.count() > 0) all = assign(all, region, column);
  }
  return all;
}

Array run_starts(const Array& ascending) {
  static constexpr ScalarOp previous{"sparse", "a > 0 ? a - 1 : 0"};
  static constexpr ScalarOp begins{"sparse", "a == 0 || b != c"};
  const Array positions = counting(ascending.count());
  const Array before = take(ascending, apply(previous, int64, positions.shape(), {&positions}));
  return positions_of(
      apply(begins, ElementType::logical, positions.shape(), {&positions, &before, &ascending}));
}

Spread spread(const Array& firsts, const Array& ends) {
  const Array totals = prefix_sum(add_scaled(ends, firsts, -1));
  std::int64_t total = 0;
  if (totals.count() > 0) download(slice(totals, 0, totals.count() - 1, 1), &total);
  const Array positions = counting(total);
  const Array span = count_not_above(totals, positions);
  return {span, add_scaled(positions, take(add_scaled(ends, totals, -1), span), 1)};
}

Array merge_runs(const Array& values, const Array& starts, Merge merge) {
  const std::int64_t runs = starts.count() - 1;
  const ElementType type = values.type();
  if (values.count() == 0) return zero_of(type, {runs, 1});
  if (merge == Merge::last) return take(values, shifted(slice(starts, 0, 1, runs), -1));
  static constexpr std::int64_t tile = 128;
  const std::int64_t tiles = values.count() > 2 * tile ? values.count() / tile : 0;
  const std::string instance = fmt::format("<{}, {}>", device_type_name(type), static_cast<int>(merge));
  return record_routine({values, convert(starts, int64)}, {type, {runs, 1}}, [=](Operands& operands) {
    const Buffer partials(tiles * size_of(type));
    if (tiles > 0) {
      run_kernel(entries_library, "merge_tiles" + instance, threads_over(tiles),
                 {operands.read(0), tiles, tile, partials.data()});
    }
    run_kernel(entries_library, "merge_runs" + instance, threads_over(runs),
               {operands.read(0), operands.read(1), runs, tile, partials.data(),
                operands.create(0, runs * size_of(type))});
  });
}

bool has_nonzero(const Array& array) { return array.count() > 0 && !is_true(equals(array, 0)); }

}  // namespace gpulab::sparse
