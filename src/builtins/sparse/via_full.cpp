// Functions that work on a full copy of a sparse argument, if that is small or not much larger.
#include <algorithm>
#include <cmath>

#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"
#include "core/dialect.hpp"

namespace gpulab::sparse {
namespace {

void giving_sparse(Call& call) { call_on_full(call, FirstResult::sparse); }
void giving_full(Call& call) { call_on_full(call, FirstResult::full); }

// Older releases of Octave give a full result.
template <int release>
void giving_sparse_from(Call& call) {
  call_on_full(call, in_octave_before(release) ? FirstResult::full : FirstResult::sparse);
}

void median(Call& call) {
  (size_of_matrix(call[0]).is_vector() ? giving_sparse_from<9> : giving_sparse_from<11>)(call);
}

void variance(Call& call) {
  giving_sparse_from<9>(call);
  if (call.outputs > 1 && is_sparse(call.results[0])) call.results[1] = to_sparse(call.results[1]);
}

// For a singular matrix, Octave has Inf only where that has entries.
void inv(Call& call) {
  giving_sparse(call);
  const Sparse matrix = to_sparse(call[0]);
  const Sparse inverse = to_sparse(call.results.front());
  if (in_octave() && matrix->entry_count() > 0 && is_true(equals(inverse->values(), INFINITY)))
    call.results.front() =
        with_values(*matrix, filled(Scalar::of(ElementType::float64, INFINITY), matrix->values().shape()));
}

void mode(Call& call) {
  if (call.outputs > 2) decline("the ties of a sparse matrix, which are sparse too");
  giving_sparse(call);
  if (in_octave() && call.outputs > 1) call.results[1] = to_sparse(call.results[1]);
}

// Octave has a short cut for the values alone, which gives a full column if there is a zero among them.
void unique(Call& call) {
  if (!in_octave() || call.outputs > 1 ||
      std::ranges::any_of(call.arguments, [](const Value& value) { return is_option(value, "rows"); }))
    return giving_sparse(call);
  giving_full(call);
  const Sparse matrix = to_sparse(call[0]);
  if (matrix->entry_count() < matrix->shape().count())
    call.results.front() = as_column(to_array(call.results.front()));
}

std::vector<Function> sparse_via_full_functions() {
  std::vector<Function> list;
  const auto add = [&](void (*body)(Call&), std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) list.push_back({name, 1, any_number, body, Reach::method, 4});
  };
  add(inv, {"inv"});
  add(mode, {"mode"});
  add(unique, {"unique"});
  add(variance, {"std", "var"});
  add(median, {"median"});
  add(along_dimension_on_full, {"cumprod", "cumsum", "prod"});
  add(giving_sparse, {"cross", "cumtrapz", "fftshift", "ifftshift", "repelem", "rot90", "sort", "sortrows",
                      "hankel", "toeplitz", "trapz", "vecnorm"});
  add(giving_full,
      {"accumarray", "cond",    "conv",     "conv2",    "corrcoef", "cov",    "cummax",   "cummin",  "det",
       "dot",        "eig",     "expm",     "fft",      "fft2",     "filter", "gradient", "histc",   "ifft",
       "ifft2",      "ind2sub", "ismember", "issorted", "linspace", "pinv",   "rank",     "sub2ind", "svd"});
  return list;
}

const SparseFamily sparse_via_full_family(sparse_via_full_functions());

}  // namespace

// Before 11, Octave takes a sparse matrix's dimensions past the second for the first.
void along_dimension_on_full(Call& call) {
  std::vector<Value> arguments(call.arguments.begin(), call.arguments.end());
  if (in_octave_before(11) && call.size() > 1 && is_sparse(call[0]) && real_scalar(call[1]) > 2)
    arguments[1] = whole(1);
  Call adjusted = call.with(arguments);
  giving_sparse(adjusted);
}

}  // namespace gpulab::sparse
