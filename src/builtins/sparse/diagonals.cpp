// Functions that read, write or keep diagonals: diag, tril, triu and spdiags.
#include <algorithm>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/ordering/primitives.hpp"
#include "array/slices.hpp"
#include "array/sparse/operations.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"
#include "core/dialect.hpp"

namespace gpulab::sparse {
namespace {

Array offsets_of(const Entries& entries) { return add_scaled(entries.columns, entries.rows, -1); }

std::int64_t read_offset(const Call& call) {
  if (call.size() < 2) return 0;
  return whole_number(call, is_sparse(call[1]) ? to_full(call[1]) : call[1], "the diagonal");
}

void diag(Call& call) {
  if (call.size() > 2 || !is_sparse(call[0])) {
    return call_on_full(call, is_sparse(call[0]) ? FirstResult::sparse : FirstResult::full);
  }
  const Sparse matrix = to_sparse(call[0]);
  const std::int64_t offset = read_offset(call);
  if (matrix->shape().is_zero_by_zero()) return call.give(matrix);
  if (!matrix->shape().is_vector()) return call.give(to_sparse(diagonal_of(*matrix, offset)));
  const std::int64_t side = matrix->shape().count() + std::abs(offset);
  const Array entries = positions_in(*matrix);
  call.give(
      from_ordered({side, side}, {shifted(entries, std::max<std::int64_t>(-offset, 0)),
                                  shifted(entries, std::max<std::int64_t>(offset, 0)), matrix->values()}));
}

void triangle(Call& call) {
  if (!is_sparse(call[0])) return call_on_full(call, FirstResult::full);
  if (is_text(call.arguments.back())) reject_option(call, call.arguments.back(), "the number of a diagonal");
  const Sparse matrix = to_sparse(call[0]);
  const Array offsets = offsets_of(entries_of(*matrix));
  const std::int64_t limit = read_offset(call);
  call.give(keeping(*matrix, call.name == "tril" ? offsets <= limit : offsets >= limit));
}

// The diagonals' numbers as an int64 row.
Array read_offsets(const Value& value) {
  static constexpr ScalarOp checked{
      "spdiags",
      "fabs(a) < 0x1p56 ? R(a) : R(0)",
      Cost::cheap,
      nullptr,
      {"!(fabs(a) < 0x1p56 && floor(a) == a)", "call:badArgument", "diagonals must be whole numbers"}};
  const Array given = to_full(value);
  if (is_complex(given.type())) fail("call:badArgument", "spdiags: diagonals cannot be {}", describe(value));
  const Array numbers = convert(given, ElementType::float64);
  return apply(checked, ElementType::int64, {1, numbers.count()}, {&numbers});
}

// Where spdiags puts `length` elements of each diagonal. They go by column in a tall or square matrix, and
// by row in a wide one.
struct Bands {
  Array rows;
  Array columns;
  Array inside;
};

Bands bands_of(const Shape& shape, const Array& offsets, std::int64_t length) {
  const Array along = expand(counting(length), {length, offsets.count()});
  const bool tall = shape[0] >= shape[1];
  const Array rows = tall ? add_scaled(along, offsets, -1) : along;
  const Array columns = tall ? along : add_scaled(along, offsets, 1);
  return {rows, columns, (rows >= 0) & (rows < shape[0]) & (columns >= 0) & (columns < shape[1])};
}

void extract_diagonals(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  const Shape& shape = matrix->shape();
  const Array offsets = [&] {
    if (call.size() > 1) return read_offsets(call[1]);
    const Array all = sort_values(offsets_of(entries_of(*matrix)));
    const Array distinct = take(all, run_starts(all));
    return distinct.reshaped({1, distinct.count()});
  }();
  const Bands bands = bands_of(shape, offsets, std::min(shape[0], shape[1]));
  const Array positions =
      where(bands.inside, add_scaled(bands.rows, bands.columns, shape[0]), int64_constant(-1));
  call.give(convert(elements_at(*matrix, positions), float_of(matrix->type())));
  call.give(call.size() > 1 ? to_full(call[1]) : convert(as_column(offsets), ElementType::float64));
}

// In MATLAB one row or one column of `value` serves for all. Octave leaves zeros where it has none.
Entries band_entries(const Value& value, Array offsets, const Shape& shape) {
  Array values = to_full(value);
  if (values.count() == 0) return {counting(0), counting(0), zero_of(ElementType::float64, {0, 1})};
  const bool expands = values.shape()[0] == 1 && !in_octave();
  const std::int64_t length = expands ? std::min(shape[0], shape[1]) : values.shape()[0];
  if (in_octave() && values.shape()[1] < offsets.count()) offsets = slice(offsets, 1, 0, values.shape()[1]);
  if (values.shape().rank() > 2 || (values.shape()[1] != 1 && values.shape()[1] != offsets.count())) {
    fail("size:mismatch", "spdiags: needs a column for each of the {} diagonals, got {}", offsets.count(),
         to_string(values.shape()));
  }
  if (values.type() != ElementType::logical) values = convert_class("spdiags", values, ElementType::float64);
  const Bands bands = bands_of(shape, offsets, length);
  return chosen({bands.rows, bands.columns, expand(values, bands.rows.shape())}, bands.inside);
}

void spdiags(Call& call) {
  if (call.size() < 3) return extract_diagonals(call);
  if (call.outputs > 1)
    fail("call:outputCount", "spdiags: making a matrix gives one output, not {}", call.outputs);
  const Array offsets = read_offsets(call[1]);
  if (call.size() == 4) {
    const auto size = [&](const Value& value) {
      return std::max<std::int64_t>(whole_number(call, value, "a size"), 0);
    };
    const Shape shape{size(call[2]), size(call[3])};
    return call.give(assemble(shape, band_entries(call[0], offsets, shape)));
  }
  const Sparse matrix = to_sparse(call[2]);
  Entries fresh = band_entries(call[0], offsets, matrix->shape());
  Entries old = entries_of(*matrix);
  if (offsets.count() > 0)
    old = chosen(old, !find_in(sort_values(as_column(offsets)), offsets_of(old)).is_there);
  const ElementType type = float_of(container_type(call.name, old.values.type(), fresh.values.type()));
  for (Entries* entries : {&old, &fresh}) entries->values = convert(entries->values, type);
  call.give(assemble(matrix->shape(), stacked(std::array{old, fresh})));
}

const FullAndSparseFamily spdiags_family{{"spdiags", 1, 4, spdiags, Reach::method, 2}};
const SparseFamily sparse_diagonals_family{
    {"diag", 1, 3, diag}, {"tril", 1, 2, triangle}, {"triu", 1, 2, triangle}};

}  // namespace
}  // namespace gpulab::sparse
