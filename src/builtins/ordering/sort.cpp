// sort, sortrows, issorted, maxk and mink.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/sorting.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "array/workspace.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

using enum Direction;

struct Comparison {
  std::string_view method = "auto";
  std::string_view missing = "auto";

  // Whether it took one of its named options.
  bool take(Options& options) {
    if (const auto word = options.take_named("ComparisonMethod", {"auto", "real", "abs"}); !word.empty()) {
      method = word;
    } else if (const auto position = options.take_named("MissingPlacement", {"auto", "first", "last"});
               !position.empty()) {
      missing = position;
    } else {
      return false;
    }
    return true;
  }

  // One field, the array itself, unless the method is not the usual one for its type.
  std::vector<SortField> fields(const Array& array, Direction direction) const {
    const bool nan_is_smallest = missing == (direction == ascending ? "first" : "last");
    if (method != (is_complex(array.type()) ? "real" : "abs")) return {{array, direction, nan_is_smallest}};
    if (method == "abs") {
      const Array size = op::abs(convert(array, float_of(array.type())));
      return {{size, direction, nan_is_smallest}, {array < 0, direction}};
    }
    const auto part = [&](const Unary& of) {
      return where(equals(array, array), of(array), gpulab::missing(real_of(array.type())));
    };
    return {{part(op::real), direction, nan_is_smallest}, {part(op::imag), direction}};
  }
};

void finish(Options& options, Comparison& comparison, std::string_view accepted) {
  while (comparison.take(options)) continue;
  options.finish(fmt::format("{}, then 'ComparisonMethod' or 'MissingPlacement'", accepted));
}

struct Sorting {
  Comparison comparison;
  Direction direction;
  std::size_t dimension;

  Array values(const Array& array) const {
    const auto fields = comparison.fields(array, direction);
    return fields.size() > 1 ? with_order(array).values : sort_values(fields[0], dimension);
  }

  Sorted with_order(const Array& array) const {
    const auto fields = comparison.fields(array, direction);
    if (fields.size() == 1) return sort_with_order(fields[0], dimension);
    Array order = order_by(fields, dimension);
    return {take_along(array, order, dimension), std::move(order)};
  }

  Array leading(const Array& lines, std::int64_t count) const {
    return count < lines.shape()[dimension] ? slice(lines, dimension, 0, count) : lines;
  }

  // Each piece of a line is sorted behind the best so far, which keeps equal values in their order.
  Sorted leading_with_order(const Array& array, std::int64_t count) const {
    const std::int64_t length = array.shape()[dimension];
    const auto lines = static_cast<std::size_t>(array.shape().with(dimension, 1).count());
    const std::int64_t piece =
        std::max(count, piece_length(length, lines * order_bytes(array.type()), array.bytes()));
    const auto best_of = [&](const Array& candidates) {
      const Sorted sorted = with_order(candidates);
      return Sorted{leading(sorted.values, count), leading(sorted.order, count)};
    };
    Sorted best = best_of(leading(array, piece));
    for (std::int64_t first = piece; first < length && count > 0; first += piece) {
      for (const Array* part : {&best.values, &best.order}) evaluate(*part);
      const Array fresh = slice(array, dimension, first, std::min(piece, length - first));
      const Sorted next = best_of(concatenate(dimension, {best.values, fresh}));
      const Array earlier = take_along(best.order, clamped(next.order, 0, count - 1), dimension);
      best = {next.values,
              where(next.order < int64_constant(count), earlier, offset_by(next.order, first - count))};
    }
    return best;
  }
};

// Gives the first `count` of each sorted line, and their positions.
void give_sorted(Call& call, const Array& array, const Sorting& sorting, std::int64_t count) {
  if (call.outputs == 1) return call.give(sorting.leading(sorting.values(array), count));
  const Sorted sorted = sorting.leading_with_order(array, count);
  call.give(sorted.values);
  call.give(one_based(sorted.order));
}

void sort(Call& call) {
  const Array source = data_argument(call[0]);
  Options options(call, 1);
  const std::size_t dimension = options.take_dimension().value_or(source.shape().first_non_singleton());
  const Direction direction = options.take_any({"ascend", "descend"}) == "descend" ? descending : ascending;
  Comparison comparison;
  finish(options, comparison, "a dimension, and 'ascend' or 'descend'");
  give_sorted(call, source, {comparison, direction, dimension}, source.shape()[dimension]);
}

void maxk_or_mink(Call& call) {
  const Array source = data_argument(call[0]);
  const std::int64_t count = whole_number(call, call[1], "the count");
  if (count < 0) fail("call:badArgument", "{}: the count cannot be negative, got {}", call.name, count);
  Options options(call, 2);
  const std::size_t dimension = options.take_dimension().value_or(source.shape().first_non_singleton());
  const Comparison comparison{options.take_named("ComparisonMethod", {"auto", "real", "abs"}), "last"};
  options.finish("a dimension, then 'ComparisonMethod'");
  give_sorted(call, source, {comparison, call.name == "maxk" ? descending : ascending, dimension}, count);
}

// Columns count from one, and a negative one goes against `direction`.
std::vector<SortField> column_fields(const Call& call, const Array& matrix, std::span<const double> columns,
                                     Direction direction, const Comparison& comparison) {
  if (matrix.shape().rank() > 2)
    fail("size:notMatrix", "{}: rows need a matrix, got {}", call.name, to_string(matrix.shape()));
  std::vector<SortField> fields;
  for (const double column : columns) {
    const double position = std::abs(column);
    if (!(position >= 1 && position <= static_cast<double>(matrix.shape()[1])) ||
        position != std::floor(position)) {
      fail("call:badArgument", "{}: a column must be a whole number from 1 to {}, or its negative; got {}",
           call.name, matrix.shape()[1], column);
    }
    const Array values = slice(matrix, 1, static_cast<std::int64_t>(position) - 1, 1);
    const Direction way = (column < 0) == (direction == ascending) ? descending : ascending;
    std::ranges::move(comparison.fields(values, way), std::back_inserter(fields));
  }
  return fields;
}

std::vector<double> all_columns(const Array& matrix) {
  std::vector<double> columns(matrix.shape()[1]);
  std::iota(columns.begin(), columns.end(), 1.0);
  return columns;
}

void sortrows(Call& call) {
  Array matrix = data_argument(call[0]);
  Options options(call, 1);
  const Value* listed = options.take_unless_text();
  // Given the columns, Octave sees the later dimensions as more of them.
  if (listed != nullptr && in_octave())
    matrix = matrix.reshaped({matrix.shape()[0], matrix.shape().with(0, 1).count()});
  std::vector<double> columns = listed != nullptr ? numbers_of(*listed) : all_columns(matrix);
  if (listed != nullptr && (!shape_of(*listed).is_vector() || type_of(*listed) == ElementType::logical)) {
    reject_option(call, *listed, "a vector of column numbers");
  }
  const std::string_view way = options.take_any({"ascend", "descend"});
  for (double& column : columns) column = way.empty() ? column : std::abs(column);
  Comparison comparison;
  finish(options, comparison, "columns, and 'ascend' or 'descend'");
  const auto fields =
      column_fields(call, matrix, columns, way == "descend" ? descending : ascending, comparison);
  if (call.outputs == 1 && matrix.shape()[1] == 1 && fields.size() == 1)
    return call.give(sort_values(fields[0], 0));
  const Array order = fields.empty() ? sequence({matrix.shape()[0], 1}) : order_by(fields);
  call.give(take_along(matrix, order, 0));
  call.give(one_based(order));
}

// Whether every element along `dimension` may follow the one before it. Nothing follows a NaN strictly.
Array is_in_order(std::span<const SortField> fields, std::size_t dimension, bool strict) {
  static constexpr ScalarOp compare{
      "issorted", "a != a || b != b ? ((a != a) - (b != b)) * (c ? -1 : 1) : (a > b) - (a < b)"};
  if (fields.empty() || fields[0].values.count() == 0) return to_array(truth(true));
  const Shape& shape = fields[0].values.shape();
  const Array zero = filled(Scalar::of(ElementType::int8, 0));
  Array follows = to_array(truth(!strict));
  Array valid = to_array(truth(true));
  for (std::vector<SortField> parts = real_fields(fields); !parts.empty(); parts.pop_back()) {
    const SortField& part = parts.back();
    const Array previous = neighbours(part.values, dimension, -1);
    const Array nan_is_smallest = to_array(truth(part.nan_is_smallest));
    const Array sign = apply(compare, ElementType::int8, shape, {&previous, &part.values, &nan_is_smallest});
    follows = where(equals(sign, zero), follows, part.direction == ascending ? sign < zero : sign > zero);
    if (strict) valid = valid & equals(part.values, part.values);
  }
  return all(as_column(valid & (follows | is_position(shape, dimension, 0))), 0);
}

void issorted(Call& call) {
  const Array source = data_argument(call[0]);
  Options options(call, 1);
  const bool by_rows = options.take("rows");
  const std::size_t dimension =
      by_rows ? 0 : options.take_dimension().value_or(source.shape().first_non_singleton());
  const std::string_view way =
      options.take_any({"ascend", "ascending", "descend", "descending", "either", "monotonic", "strictascend",
                        "strictdescend", "strictmonotonic"});
  Comparison comparison;
  finish(options, comparison, "'rows' or a dimension, and a direction such as 'descend' or 'monotonic'");
  const auto goes = [&](Direction direction) {
    const auto fields = by_rows ? column_fields(call, source, all_columns(source), direction, comparison)
                                : comparison.fields(source, direction);
    return is_in_order(fields, dimension, way.starts_with("strict"));
  };
  // Octave tries a direction for rows only if no column ends against it.
  const auto may_go = [&](Direction direction) {
    const std::int64_t rows = source.shape()[0];
    if (!by_rows || !in_octave() || rows < 2 || way.starts_with("strict")) return goes(direction);
    const auto ends = comparison.fields(slice(source, 0, 0, 2, rows - 1), direction);
    return goes(direction) & is_in_order(ends, 0, false);
  };
  if (way == "either" || way.ends_with("monotonic")) return call.give(may_go(ascending) | may_go(descending));
  call.give(goes(way.find("descend") == std::string_view::npos ? ascending : descending));
}

const Family sort_family{
    ordering({"sort", 1, 7, sort, Reach::method, 2}),
    ordering({"sortrows", 1, 7, sortrows, Reach::method, 2}),
    ordering({"maxk", 2, 5, maxk_or_mink, Reach::method, 2}),
    ordering({"mink", 2, 5, maxk_or_mink, Reach::method, 2}),
    ordering({"issorted", 1, 7, issorted}),
};

}  // namespace
}  // namespace gpulab
