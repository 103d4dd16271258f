// Sums, extremes and norms of sparse matrices.
#include <algorithm>
#include <limits>

#include "array/convert.hpp"
#include "array/linalg/norm.hpp"
#include "array/slices.hpp"
#include "array/sparse/operations.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"
#include "core/dialect.hpp"

namespace gpulab::sparse {
namespace {

// The lines that a reduction runs along. For all elements, they are one line.
struct Lines {
  Compressed entries;
  std::int64_t length;
  Shape result;

  Array merged(const Array& values, Merge merge) const { return merge_runs(values, entries.starts, merge); }

  Array counts() const {
    const std::int64_t count = result.count();
    return add_scaled(slice(entries.starts, 0, 1, count), slice(entries.starts, 0, 0, count), -1);
  }

  Sparse as_result(const Array& column) const { return to_sparse(column.reshaped(result)); }
};

Lines lines_along(const SparseMatrix& matrix, std::size_t dimension) {
  const Shape& shape = matrix.shape();
  return {dimension == 0 ? matrix.by_columns() : matrix.by_rows(), shape[dimension],
          shape.with(dimension, 1)};
}

// Nothing for a form that is left to the function for full arrays.
std::optional<Lines> read_lines(const Call& call, std::span<const Value> options) {
  if (!is_sparse(call[0]) || options.size() > 1 || size_of_matrix(call[0]).count() == 0) return std::nullopt;
  const Sparse matrix = to_sparse(call[0]);
  if (options.empty()) return lines_along(*matrix, matrix->shape().first_non_singleton());
  if (has_elements(options[0]) && !is_text(options[0])) {
    Extents listed = whole_numbers(call, options[0], "the dimension");
    std::ranges::sort(listed);
    if (listed == Extents{1} || listed == Extents{2}) return lines_along(*matrix, listed[0] - 1);
    if (listed != Extents{1, 2}) return std::nullopt;
  } else if (!is_option(options[0], "all")) {
    return std::nullopt;
  }
  const Array starts = add_scaled(zero_of(ElementType::int64), counting(2), matrix->entry_count());
  return Lines{{starts, positions_in(*matrix), matrix->values()}, matrix->shape().count(), {1, 1}};
}

void sum(Call& call) {
  const bool omit_nan = is_option(call.arguments.back(), "omitnan");
  const bool has_flag = omit_nan || is_option(call.arguments.back(), "includenan");
  const auto lines = read_lines(call, call.arguments.subspan(1, call.size() - (has_flag ? 2 : 1)));
  if (!lines)
    return call.name == "mean" ? call_on_full(call, FirstResult::sparse) : along_dimension_on_full(call);
  const Array& values = lines->entries.values;
  Array terms = call.name == "sumsq" ? squared_magnitudes(values) : convert(values, float_of(values.type()));
  if (omit_nan) terms = where(differs(values, values), zero_of(terms.type()), terms);
  Array total = lines->merged(terms, Merge::sum);
  if (call.name == "mean") {
    const auto length = static_cast<double>(lines->length);
    total = omit_nan ? total / (length - lines->merged(convert(differs(values, values), ElementType::float64),
                                                       Merge::sum))
                     : total / length;
  }
  call.give(lines->as_result(total));
}

void any_or_all(Call& call) {
  const auto lines = read_lines(call, call.arguments.subspan(1));
  if (!lines) return along_dimension_on_full(call);
  call.give(lines->as_result(lines->counts() >= (call.name == "any" ? 1 : lines->length)));
}

// The one-based position in each line of the first element that equals `best`.
Array positions_of_best(const Lines& lines, const Array& best) {
  const Compressed& entries = lines.entries;
  const Array line = lines_of(entries);
  const Array indices = convert(entries.indices, ElementType::float64);
  const Array none = filled(Scalar::of(ElementType::float64, std::numeric_limits<double>::quiet_NaN()));
  const Array first_entry =
      lines.merged(where(equals(entries.values, take(best, line)), indices, none), Merge::smallest);
  // The entries before a line's first zero are those whose index is their rank.
  const Array ranks = add_scaled(counting(indices.count()), take(entries.starts, line), -1);
  const Array first_zero = lines.merged(convert(equals(ranks, indices), ElementType::float64), Merge::sum);
  return where(equals(best, 0), first_zero, op::larger(first_entry, 0)) + 1;
}

void extreme(Call& call) {
  const bool has_placeholder = call.size() > 2 && is_placeholder(call[1]);
  if (call.size() > 1 && !has_placeholder) return elementwise_of_two(call);
  const bool has_flag = call.size() > 2 && is_option(call.arguments.back(), "omitnan");
  const auto options = call.arguments.subspan(has_placeholder ? 2 : 1);
  const auto lines = read_lines(call, options.first(options.size() - (has_flag ? 1 : 0)));
  if (!lines) return call_on_full(call, FirstResult::sparse);
  const bool largest = call.name == "max";
  const Array stored = lines->merged(lines->entries.values, largest ? Merge::largest : Merge::smallest);
  const Array best = where(lines->counts() < lines->length,
                           (largest ? op::larger : op::smaller)(stored, zero_of(stored.type())), stored);
  call.give(lines->as_result(best));
  if (call.outputs > 1) call.give(positions_of_best(*lines, best).reshaped(lines->result));
}

void norm(Call& call) {
  const Shape shape = size_of_matrix(call[0]);
  if (call.size() != 2 || !is_sparse(call[0]) || shape.is_vector() || shape.count() == 0 ||
      type_of_matrix(call[0]) == ElementType::logical) {
    return call_on_full(call, FirstResult::full);
  }
  const Sparse matrix = to_sparse(call[0]);
  if (is_option(call[1], "fro")) return call.give(euclidean_norm(matrix->values()));
  const std::optional<double> order = real_scalar(call[1]);
  const bool by_rows = is_option(call[1], "inf") || order == std::numeric_limits<double>::infinity();
  if (!by_rows && order != 1) return call_on_full(call, FirstResult::full);
  const Lines lines = lines_along(*matrix, by_rows ? 1 : 0);
  const Array sums = lines.merged(op::abs(lines.entries.values), Merge::sum);
  call.give(largest_line_sum(sums, true));
}

void trace(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  if (in_octave() && matrix->shape().count() == 0) return call.give(zero_of(ElementType::float64));
  if (!in_octave() && matrix->shape()[0] != matrix->shape()[1]) {
    fail("size:notSquare", "trace: needs a square matrix, got {}", to_string(matrix->shape()));
  }
  call.give(to_sparse(sum_of_all(diagonal_of(*matrix, 0))));
}

const SparseFamily sparse_reduction_family{
    {"sum", 1, 4, sum},
    {"mean", 1, 4, sum},
    {"sumsq", 1, 4, sum},
    {"any", 1, 2, any_or_all},
    {"all", 1, 2, any_or_all},
    {"norm", 1, 3, norm},
    {"trace", 1, 1, trace},
    {"min", 1, 5, extreme, Reach::method, 2},
    {"max", 1, 5, extreme, Reach::method, 2},
};

}  // namespace
}  // namespace gpulab::sparse
