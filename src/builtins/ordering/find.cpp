// find and nonzeros.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/primitives.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "array/workspace.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "core/dialect.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/position_type.hpp"

namespace gpulab {
namespace {

Array is_nonzero(const Array& array) {
  return array.type() == ElementType::logical ? array : differs(array, filled(Scalar::of(array.type(), 0)));
}

// One reduction, with no list of all the others.
Array first_position(const Array& mask, bool from_end) {
  const Array line = from_end ? reversed(as_column(mask), 0) : as_column(mask);
  const std::vector<Array> best = extreme_into(line, {1, 1}, {.with_positions = true});
  const auto position = static_cast<std::int64_t>(read_number(best[0] * best[1]));
  if (position == 0) return sequence({0, 1});
  return int64_constant(from_end ? mask.count() - position : position - 1);
}

// By pieces, so that a few positions of a large array need no list of all the others.
Array leading_positions(const Array& mask, std::int64_t wanted, bool from_end) {
  const std::int64_t count = mask.count();
  const std::int64_t piece =
      piece_length(count, 1 + size_of(position_type(count)), count + wanted * sizeof(double));
  std::vector<Array> parts;
  for (std::int64_t done = 0; done < count && wanted > 0; done += piece) {
    const std::int64_t length = std::min(piece, count - done);
    const std::int64_t first = from_end ? count - done - length : done;
    const Array all = positions_of(length == count ? mask : slice(as_column(mask), 0, first, length));
    const std::int64_t kept = std::min(wanted, all.count());
    const Array part = offset_by(slice(all, 0, from_end ? all.count() - kept : 0, kept), first);
    evaluate(part);
    parts.insert(from_end ? parts.begin() : parts.end(), part);
    wanted -= kept;
  }
  return parts.size() == 1 ? parts[0] : concatenate(0, parts);
}

Array wanted_positions(const Call& call, const Array& mask) {
  if (call.size() == 1) return positions_of(mask);
  const std::optional<double> given = real_scalar(call[1]);
  const double limit = given.value_or(0);
  if (given == 0 && in_octave()) return sequence({0, 1});
  if (!(limit >= 1) || limit != std::floor(limit)) {
    fail("call:badArgument", "find: the count must be a positive whole number, got {}",
         given ? fmt::format("{}", limit) : describe(call[1]));
  }
  Options options(call, 2);
  const bool from_end = options.take_any({"first", "last"}) == "last";
  options.finish("'first' or 'last'");
  if (limit >= static_cast<double>(mask.count())) return positions_of(mask);
  return limit == 1 ? first_position(mask, from_end)
                    : leading_positions(mask, static_cast<std::int64_t>(limit), from_end);
}

Shape shape_of_found(const Call& call, std::int64_t count) {
  const Shape source = shape_of(call[0]);
  // The plainest form of Octave's find gives a column even for a mask that is [].
  const bool is_plain_mask =
      in_octave() && call.size() == 1 && call.outputs == 1 && type_of(call[0]) == ElementType::logical;
  const bool is_nothing = source[0] == 0 && source.with(0, 1).count() == 0 && !is_plain_mask;
  if (count == 0 && (source.is_scalar() || is_nothing)) return {};
  return source.rank() == 2 && source[0] == 1 ? Shape{1, count} : Shape{count, 1};
}

void find(Call& call) {
  const Array source = to_array(call[0]);
  Array positions = wanted_positions(call, is_nonzero(source));
  positions = positions.reshaped(shape_of_found(call, positions.count()));
  if (call.outputs == 1) return call.give(one_based(positions));
  const auto [rows, columns] = rows_and_columns(positions, source.shape()[0]);
  call.give(rows);
  call.give(columns);
  if (call.outputs < 3) return;
  // In Octave the values of a vector along a later dimension still lie along it.
  const std::size_t last = source.shape().rank() - 1;
  const bool lies_along =
      in_octave() && last > 1 && source.count() > 0 && source.count() == source.shape()[last];
  call.give(take(source,
                 lies_along ? positions.reshaped(source.shape().with(last, positions.count())) : positions));
}

void nonzeros(Call& call) {
  const Array source = to_array(call[0]);
  call.give(take(source, positions_of(is_nonzero(source))));
}

const Family find_family{{"find", 1, 3, find, Reach::method, 3}, {"nonzeros", 1, 1, nonzeros}};

}  // namespace
}  // namespace gpulab
