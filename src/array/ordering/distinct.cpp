#include "array/ordering/distinct.hpp"

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/scan.hpp"
#include "array/ordering/sorting.hpp"
#include "array/rearrange.hpp"
#include "array/reduce.hpp"
#include "array/repeats.hpp"
#include "array/slices.hpp"
#include "array/workspace.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

using enum ElementType;

bool is_column(const Array& matrix) { return matrix.shape()[1] == 1; }

Sorted sorted_rows(const Array& matrix) {
  if (is_column(matrix)) return sort_with_order(matrix);
  Array order = order_of_rows(matrix);
  return {take_along(matrix, order, 0), std::move(order)};
}

Array starts_of_groups(const Array& sorted) {
  if (is_column(sorted)) return run_starts(sorted, 0);
  return any(run_starts(sorted, 0), 1) | is_position(sorted.shape(), 0, 0);
}

// Where a long table has 8 or 16 bits, each possible value gets a slot, and nothing is sorted.
std::optional<Matches> match_by_slots(const Array& values, const Array& table) {
  if (size_of(table.type()) > 2) return std::nullopt;
  const std::int64_t range = std::int64_t{1} << 8 * size_of(table.type());
  if (table.count() < range) return std::nullopt;
  const Array lowest = int64_constant(table.type() == int8 || table.type() == int16 ? -range / 2 : 0);
  const auto slot_of = [&](const Array& array) {
    return convert(convert(array, table.type()), int64) - lowest;
  };
  const Array from_end = take(last_positions(slot_of(reversed(table, 0)), range), slot_of(values));
  return Matches{(from_end >= int64_constant(0)) & equals(convert(values, table.type()), values),
                 int64_constant(table.count() - 1) - from_end};
}

// The search is in the table's type, and the comparison after it in both, so 64-bit integers stay exact.
Matches match_by_search(Array values, Array table) {
  static constexpr ScalarOp search{"ismember", "count_below(static_cast<const A*>(table), b, a)",
                                   Cost::transcendental, &sorted_search_library};
  if (table.type() == logical) table = convert(table, uint8);
  if (auto matches = match_by_slots(values, table)) return *std::move(matches);
  if (is_single(values.type()) && is_float(table.type())) table = convert(table, float32);
  const Array sorted = sort_values(table);
  const Array keys = convert(values, table.type());
  const Array all_but_last = int64_constant(table.count() - 1);
  const Array nearest = apply_with_table(search, int64, values.shape(), sorted, {&keys, &all_but_last});
  return {equals(take(sorted, nearest), values), take(sort_with_order(table).order, nearest)};
}

}  // namespace

Distinct distinct_rows(const Array& matrix, DistinctRule rule) {
  const Sorted sorted = sorted_rows(matrix);
  const Array starts = starts_of_groups(sorted.values);
  const Shape& shape = starts.shape();
  const Array chosen = rule.last ? neighbours(starts, 0, 1) | is_position(shape, 0, shape[0] - 1) : starts;
  Array picks = take(sorted.order, positions_of(chosen));
  Array groups = scatter(offset_by(prefix_sum(starts), -1), sorted.order);
  if (!rule.stable) return {std::move(picks), std::move(groups)};
  const Array is_picked = scatter(chosen, sorted.order);
  return {positions_of(is_picked), take(offset_by(prefix_sum(is_picked), -1), take(picks, groups))};
}

// A row that stands for all its equals also stands for those in its own piece.
Array distinct_picks(const Array& matrix, DistinctRule rule) {
  const std::int64_t rows = matrix.shape()[0];
  const std::int64_t piece = piece_length(rows, order_bytes(matrix.type()), matrix.bytes());
  std::vector<Array> parts;
  for (std::int64_t first = 0; first < rows && piece < rows; first += piece) {
    const Array own = slice(matrix, 0, first, std::min(piece, rows - first));
    const Array part = offset_by(distinct_rows(own, {.stable = true, .last = rule.last}).picks, first);
    // So many are distinct that the result is as large as the workspace.
    if (first == 0 && part.count() > piece / 2) break;
    evaluate(part);
    parts.emplace_back(part);
  }
  if (parts.empty()) return distinct_rows(matrix, rule).picks;
  const Array candidates = concatenate(0, parts);
  parts.clear();
  return take(candidates, distinct_rows(take_along(matrix, candidates, 0), rule).picks);
}

Array distinct_values(const Array& matrix, DistinctRule rule) {
  if (rule.stable || !is_column(matrix)) return take_along(matrix, distinct_picks(matrix, rule), 0);
  const Array sorted = sort_values(matrix);
  return take(sorted, positions_of(run_starts(sorted, 0)));
}

Matches match_rows(const Array& rows, const Array& table) {
  const std::int64_t count = rows.shape()[0];
  const std::int64_t entries = table.shape()[0];
  if (rows.count() == 0 || table.count() == 0) {
    return {filled(Scalar::of(logical, 0), {count, 1}), filled(Scalar::of(int64, 0), {count, 1})};
  }
  const ElementType type = comparison_type(rows.type(), table.type());
  if (is_column(rows) && !is_complex(type)) return match_by_search(rows, table);

  // With the table's rows first, each group that has one begins with it.
  const Sorted sorted = sorted_rows(concatenate(0, {convert(table, type), convert(rows, type)}));
  const Array starts = starts_of_groups(sorted.values);
  const Array leaders =
      running_extreme(where(starts, sequence(starts.shape()), int64_constant(0)), 0, {}).front();
  const Array positions = slice(scatter(take(sorted.order, leaders), sorted.order), 0, entries, count);
  return {positions < int64_constant(entries), positions};
}

}  // namespace gpulab
