// Element-wise functions of sparse matrices. Where zeros stay zero, only the entries are computed.
#include <algorithm>

#include "array/ordering/primitives.hpp"
#include "array/sparse/matrix.hpp"
#include "builtins/sparse/arguments.hpp"
#include "builtins/table.hpp"
#include "core/dialect.hpp"

namespace gpulab::sparse {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

// Octave has no sparse form of these, and gives a full result.
bool is_full_in_octave(std::string_view name) {
  return in_octave() && (is_one_of(name, {"sec", "csc", "cot", "asec", "acsc", "acot", "sind", "cosd", "eps",
                                          "bitand", "bitor", "bitxor", "bitcmp", "bitshift"}) ||
                         is_one_of(name, {"sech", "csch", "coth", "sinpi", "cospi", "beta", "betaln", "gcd",
                                          "bitget", "bitset", "swapbytes"}) ||
                         (name == "nextpow2" && octave_release() >= 10));
}

void unary(Call& call) {
  if (is_full_in_octave(call.name)) return call_on_full(call, FirstResult::full);
  if (call.size() > 1 || call.outputs > 1) return call_on_full(call, FirstResult::sparse);
  const Sparse matrix = to_sparse(call[0]);
  // Logarithms and their kin have no real value at zero, which matters only if there is a zero.
  const bool has_zeros = matrix->entry_count() < matrix->shape().count();
  if (has_zeros && has_nonzero(result_for_full(call.name, {zero_of(matrix->type())}))) {
    return call.give(to_sparse(result_for_full(call.name, {to_full(matrix)})));
  }
  call.give(with_values(*matrix, result_for_full(call.name, {matrix->values()})));
}

Sparse of_two_sparse(std::string_view name, const Sparse& left, const Sparse& right) {
  if (has_nonzero(result_for_full(name, {zero_of(left->type()), zero_of(right->type())}))) {
    return to_sparse(result_for_full(name, {to_full(left), to_full(right)}));
  }
  const Compressed one = left->by_columns();
  const Compressed other = right->by_columns();
  const bool same_pattern = one.indices.count() == other.indices.count() &&
                            !has_nonzero(add_scaled(positions_in(*left), positions_in(*right), -1));
  if (same_pattern) return with_values(*left, result_for_full(name, {one.values, other.values}));
  Array positions = sort_values(stacked(positions_in(*left), positions_in(*right)));
  positions = take(positions, run_starts(positions));
  const Array first = elements_at(*left, positions);
  const Array second = elements_at(*right, positions);
  Array values = result_for_full(name, {first, second});
  // Before 11, Octave multiplies only where both have an entry, so Inf against a zero gives no NaN.
  if (name == "times" && in_octave_before(11))
    values = where(equals(first, 0) | equals(second, 0), zero_of(values.type()), values);
  return from_nonzeros(left->shape(), positions, values);
}

// The elements of `full`, which expands to the matrix's size, that meet the matrix's entries.
Array beside_entries(const SparseMatrix& matrix, const Array& full) {
  const Entries entries = entries_of(matrix);
  if (full.shape()[0] == 1) return take(full, entries.columns);
  return take(full, full.shape()[1] == 1 ? entries.rows : positions_in(matrix));
}

// Octave applies these to the entries alone, even where the scalar would make something else of a zero.
bool leaves_zeros(const Call& call, std::size_t side) {
  const Value& other = call[1 - side];
  if (!in_octave() || !size_of_matrix(other).is_scalar()) return false;
  if (octave_release() >= 11 && call.name != "power") return false;
  if (call.name == "times") return true;
  return !is_sparse(other) &&
         (side == 0 ? is_one_of(call.name, {"rdivide", "power"}) : call.name == "ldivide");
}

// Operand number `side` is sparse and has the result's size.
Sparse of_sparse_and_full(const Call& call, std::size_t side) {
  const Sparse matrix = to_sparse(call[side]);
  const Value other = is_sparse(call[1 - side]) || !size_of_matrix(call[1 - side]).is_scalar()
                          ? to_full(call[1 - side])
                          : call[1 - side];
  const auto function = [&](const Value& own, const Value& others) {
    return side == 0 ? result_for_full(call.name, {own, others}) : result_for_full(call.name, {others, own});
  };
  const bool is_scalar = shape_of(other).is_scalar();
  if (!leaves_zeros(call, side) && has_nonzero(function(zero_of(matrix->type()), other))) {
    return to_sparse(function(to_full(matrix), other));
  }
  return with_values(
      *matrix, function(matrix->values(), is_scalar ? other : beside_entries(*matrix, to_array(other))));
}

// Where the host gives a full result although one operand is sparse.
bool gives_full(const Call& call) {
  if (is_full_in_octave(call.name)) return true;
  if (is_sparse(call[0]) && is_sparse(call[1])) return false;
  const std::size_t side = is_sparse(call[0]) ? 1 : 0;
  if (in_octave() && call.name == "atan2") return side == 0;
  if (is_one_of(call.name, {"plus", "minus", "complex"})) return true;
  if (!shape_of(call[side]).is_scalar()) return is_one_of(call.name, {"max", "min"});
  if (in_octave() && call.name == "power" && side == 1) {
    const Array exponent = to_array(call[1]);
    return has_nonzero(is_complex(exponent.type()) ? equals(exponent, 0) : exponent <= 0);
  }
  return side == 0 ? is_one_of(call.name, {"rdivide", "power"}) : call.name == "ldivide";
}

}  // namespace

void elementwise_of_two(Call& call) {
  if (call.size() > 2 || call.outputs > 1) return call_on_full(call, FirstResult::sparse);
  for (const Value& operand : call.arguments) require_double_or_logical(call, operand);
  const Shape shape = expanded_shape(call.name, size_of_matrix(call[0]), size_of_matrix(call[1]));
  if (shape.rank() > 2) {
    fail("size:notMatrix", "{}: a sparse matrix cannot expand to {}. Use full on it", call.name,
         to_string(shape));
  }
  const auto on_full = [&] { return result_for_full(call.name, {to_full(call[0]), to_full(call[1])}); };
  if (gives_full(call)) return call.give(on_full());
  const auto spans = [&](std::size_t side) {
    return is_sparse(call[side]) && size_of_matrix(call[side]) == shape;
  };
  if (spans(0) && spans(1))
    return call.give(of_two_sparse(call.name, to_sparse(call[0]), to_sparse(call[1])));
  if (spans(0) || spans(1)) return call.give(of_sparse_and_full(call, spans(0) ? 0 : 1));
  call.give(to_sparse(on_full()));
}

namespace {

void bsxfun(Call& call) {
  const auto* handle = std::get_if<Handle>(&call[0]);
  const std::string name = handle != nullptr ? (*handle)->name() : "";
  const auto is_named = [&](const Row& row) { return row.name == name && row.arity == 2; };
  if (std::ranges::none_of(elementwise_rows(), is_named)) return call_on_full(call, FirstResult::full);
  const Value result = function_named(name)(call.arguments.subspan(1)).front();
  call.give(in_octave() ? to_full(result) : result);
}

std::vector<Function> sparse_arithmetic_functions() {
  std::vector<Function> list = {
      {"complex", 1, 2, [](Call& call) { call.size() == 1 ? unary(call) : elementwise_of_two(call); }},
      {"bsxfun", 3, 3, bsxfun}};
  for (const Row& row : elementwise_rows()) {
    list.push_back(
        {row.name, row.arity, any_number, row.arity == 1 ? unary : elementwise_of_two, Reach::method, 2});
  }
  return list;
}

const SparseFamily sparse_arithmetic_family(sparse_arithmetic_functions());

}  // namespace
}  // namespace gpulab::sparse
