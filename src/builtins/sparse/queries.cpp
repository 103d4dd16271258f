// Functions that list the entries of sparse matrices, or answer questions about them.
#include <algorithm>

#include "array/convert.hpp"
#include "array/slices.hpp"
#include "array/sparse/matrix.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"

namespace gpulab::sparse {
namespace {

void nonzeros(Call& call) {
  const Array values = to_sparse(call[0])->values();
  call.give(copy_of(values, values.shape()));
}

void find(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  const std::int64_t all = matrix->entry_count();
  const std::int64_t wanted =
      call.size() > 1 ? whole_number(call, call[1], "the count") : std::max<std::int64_t>(all, 1);
  if (wanted < 1) fail("call:badArgument", "find: the count must be positive, got {}", wanted);
  const bool last = call.size() > 2 && is_option(call[2], "last");
  if (call.size() > 2 && !last && !is_option(call[2], "first"))
    reject_option(call, call[2], "'first' or 'last'");

  const std::int64_t count = std::min(wanted, all);
  const Shape& source = matrix->shape();
  const bool is_bare = source.is_zero_by_zero() || source.is_scalar();
  const Shape shape = is_bare ? Shape{count, count} : source[0] == 1 ? Shape{1, count} : Shape{count, 1};
  const auto part = [&](const Array& column) {
    return slice(column, 0, last ? all - count : 0, count).reshaped(shape);
  };
  const auto one_based = [&](const Array& indices) {
    return convert(shifted(part(indices), 1), ElementType::float64);
  };
  if (call.outputs == 1) return call.give(one_based(positions_in(*matrix)));
  const Entries entries = entries_of(*matrix);
  call.give(one_based(entries.rows));
  call.give(one_based(entries.columns));
  call.give(part(entries.values));
}

bool are_equal(const Sparse& one, const Sparse& other, bool nan_equals_nan) {
  if (one->shape() != other->shape() || one->entry_count() != other->entry_count()) return false;
  const Array left = one->values();
  const Array right = other->values();
  Array same = equals(left, right);
  if (nan_equals_nan) same = same | (differs(left, left) & differs(right, right));
  return same.count() == 0 || is_true(same & equals(positions_in(*one), positions_in(*other)));
}

void isequal(Call& call) {
  const auto equals_first = [&](const Value& other) {
    return size_of_matrix(other) == size_of_matrix(call[0]) &&
           are_equal(to_sparse(call[0]), to_sparse(other), call.name == "isequaln");
  };
  call.give(truth(std::ranges::all_of(call.arguments.subspan(1), equals_first)));
}

void describe_matrix(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  // The parts of a matrix all go together in a reset.
  call.results = function_named("describe")(std::array<Value, 1>{zero_of(matrix->type(), matrix->shape())});
  for (Field& field : std::get<Record>(call.results.front())) {
    if (field.name == "exists") field.value = truth(matrix->exists());
  }
}

// A sparse matrix is never pending.
void eval(Call& call) {
  std::vector<Value> others;
  std::ranges::remove_copy_if(call.arguments, std::back_inserter(others), is_sparse);
  function_named("eval")(others);
}

void nzmax(Call& call) {
  const bool sparse = is_sparse(call[0]);
  call.give(whole(sparse ? std::max<std::int64_t>(to_sparse(call[0])->entry_count(), 1)
                         : shape_of(call[0]).count()));
}

const FullAndSparseFamily storage_family{
    {"nzmax", 1, 1, nzmax},
    {"is_cheap_to_fill", 1, 1, [](Call& call) { call.give(truth(is_cheap_to_fill(call[0]))); },
     Reach::internal},
};

const SparseFamily sparse_queries_family{
    {"nnz", 1, 1, [](Call& call) { call.give(to_array(whole(to_sparse(call[0])->entry_count()))); }},
    {"nonzeros", 1, 1, nonzeros},
    {"find", 1, 3, find, Reach::method, 3},
    {"isequal", 2, any_number, isequal},
    {"isequaln", 2, any_number, isequal},
    {"describe", 1, 1, describe_matrix},
    {"eval", 0, any_number, eval},
};

}  // namespace
}  // namespace gpulab::sparse
