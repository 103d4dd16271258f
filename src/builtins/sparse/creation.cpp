// Functions that make sparse matrices from sizes, entries or a pattern.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/random.hpp"
#include "array/slices.hpp"
#include "array/sparse/matrix.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"
#include "core/limits.hpp"

namespace gpulab::sparse {
namespace {

Shape read_size(const Call& call, std::span<const Value> sizes) {
  Extents extents;
  for (const Value& size : sizes) {
    const Value full = is_sparse(size) ? to_full(size) : size;
    if (sizes.size() == 1) extents = whole_numbers(call, full, "a size");
    if (sizes.size() > 1) extents.push_back(whole_number(call, full, "a size"));
  }
  if (sizes.empty()) extents.push_back(1);
  if (extents.empty() || extents.size() > 2) {
    fail("size:notMatrix", "{}: a sparse matrix takes one or two sizes, got {}", call.name, extents.size());
  }
  return {std::max<std::int64_t>(extents.front(), 0), std::max<std::int64_t>(extents.back(), 0)};
}

struct Subscripts {
  Array zero_based;
  std::int64_t reach;
};

Subscripts read_subscripts(const Value& value) {
  static constexpr ScalarOp checked{"sparse",
                                    "a >= 1 && a <= b ? R(a) - 1 : R(0)",
                                    Cost::cheap,
                                    nullptr,
                                    {"!(a >= 1 && a <= b && floor(a) == a)", "index:badSubscript",
                                     "subscripts must be positive whole numbers"}};
  if (is_complex(type_of_matrix(value))) {
    fail("index:badSubscript", "sparse: subscripts must be real, got {}", describe(value));
  }
  const Array numbers = convert(as_column(to_full(value)), ElementType::float64);
  const Array limit = filled(Scalar::of(ElementType::float64, static_cast<double>(max_elements)));
  const Array indices = apply(checked, ElementType::int64, numbers.shape(), {&numbers, &limit});
  std::int64_t largest = -1;
  if (indices.count() > 0) download(max_of_all(indices), &largest);
  return {indices, largest + 1};
}

void from_triplets(Call& call) {
  const std::size_t numeric = call.size() - (is_text(call.arguments.back()) ? 1 : 0);
  const bool last_wins = is_option(call.arguments.back(), "unique");
  if (numeric < call.size() && !last_wins && !is_option(call[numeric], "sum") &&
      !is_option(call[numeric], "summation")) {
    reject_option(call, call[numeric], "'unique' or 'sum'");
  }
  if (numeric != 3 && numeric != 5 && numeric != 6) {
    fail("call:argumentCount", "sparse: takes 1, 2, 3, 5 or 6 numeric arguments, got {}", numeric);
  }
  const auto [rows, rows_reached] = read_subscripts(call[0]);
  const auto [columns, columns_reached] = read_subscripts(call[1]);
  Array values = as_column(to_full(call[2]));
  if (values.type() != ElementType::logical) values = convert_class(call.name, values, ElementType::float64);
  const std::int64_t count = rows.count() != 1      ? rows.count()
                             : columns.count() != 1 ? columns.count()
                                                    : values.count();
  if ((columns.count() != 1 && columns.count() != count) ||
      (values.count() != 1 && values.count() != count)) {
    fail("size:mismatch", "sparse: rows, columns and values must be equally many, or one; got {}, {} and {}",
         rows.count(), columns.count(), values.count());
  }
  const Shape shape =
      numeric == 3 ? Shape{rows_reached, columns_reached} : read_size(call, call.arguments.subspan(3, 2));
  if (numeric == 6) whole_number(call, call[5], "the room for entries");
  if (rows_reached > shape[0] || columns_reached > shape[1]) {
    fail("index:outOfRange", "sparse: the subscripts reach row {} and column {}, but the size is {}",
         rows_reached, columns_reached, to_string(shape));
  }
  if (count == 0) return call.give(all_zero(shape, values.type()));
  const Shape all{count, 1};
  call.give(assemble(shape, {expand(rows, all), expand(columns, all), expand(values, all)},
                     last_wins ? Merge::last : Merge::sum));
}

void make_sparse(Call& call) {
  if (call.size() > 2) return from_triplets(call);
  if (call.size() == 2) return call.give(all_zero(read_size(call, call.arguments)));
  if (is_text(call[0]) || is_integer(type_of_matrix(call[0]))) {
    fail("type:unsupported", "sparse: takes floating-point or logical values, got {}. Use double first",
         describe(call[0]));
  }
  call.give(to_sparse(call[0]));
}

void speye(Call& call) {
  std::span<const Value> sizes = call.arguments;
  ElementType type = ElementType::float64;
  if (sizes.size() > 1 && is_option(sizes[sizes.size() - 2], "like")) {
    require_double_or_logical(call, sizes.back());
    type = type_of_matrix(sizes.back());
    sizes = sizes.first(sizes.size() - 2);
  } else if (!sizes.empty() && is_option(sizes.back(), "gpuArray")) {
    sizes = sizes.first(sizes.size() -
                        (sizes.size() > 1 && is_option(sizes[sizes.size() - 2], "double") ? 2 : 1));
  }
  call.give(identity(read_size(call, sizes), type));
}

// sprand(S) keeps a pattern. sprand(m, n, density) draws its positions with no repeats.
void sprand(Call& call) {
  std::span<const Value> given = call.arguments;
  ElementType type = ElementType::float64;
  if (given.size() > 2 && is_option(given[given.size() - 2], "like")) {
    require_double_or_logical(call, given.back());
    type = float_of(type_of_matrix(given.back()));
    given = given.first(given.size() - 2);
  } else if (given.size() > 1 && is_text(given.back())) {
    if (!is_option(given.back(), "double"))
      reject_option(call, given.back(), "'double', or 'like' and an array");
    given = given.first(given.size() - 1);
  }
  const auto draw = [&](std::int64_t count) {
    return (call.name == "sprand" ? random_uniform : random_normal)(type, {count, 1});
  };
  if (given.size() == 1) {
    const Sparse pattern = to_sparse(is_sparse(given[0]) ? given[0] : differs(to_array(given[0]), 0));
    return call.give(with_values(*pattern, draw(pattern->entry_count())));
  }
  if (given.size() == 4) decline("a given condition number");
  const double density = given.size() == 3 ? real_scalar(given[2]).value_or(-1) : -1;
  if (!(density >= 0 && density <= 1))
    fail("call:badArgument", "{}: takes a matrix, or two sizes and a density between 0 and 1", call.name);
  const Shape shape = read_size(call, given.first(2));
  const std::int64_t count = std::llround(density * static_cast<double>(shape.count()));
  if (count == 0) return call.give(all_zero(shape, type));
  const Array drawn =
      result_for_full("randperm", {whole(shape.count()), whole(count), std::string("gpuArray")});
  const Array positions = shifted(convert(as_column(drawn), ElementType::int64), -1);
  call.give(
      from_distinct(shape, {remainder(positions, shape[0]), quotient(positions, shape[0]), draw(count)}));
}

void spones(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  call.give(with_values(*matrix, filled(Scalar::of(ElementType::float64, 1), matrix->values().shape())));
}

// zeros(m, n, 'like', S) and its kin.
void like_sparse(Call& call) {
  if (!ends_like_sparse(call)) return call_on_full(call, FirstResult::full);
  const ElementType type = type_of_matrix(call.arguments.back());
  const Shape shape = read_size(call, call.arguments.first(call.size() - 2));
  if (call.name == "eye") return call.give(identity(shape, type));
  if (call.name == "zeros") return call.give(all_zero(shape, type));
  if (call.name == "false") return call.give(all_zero(shape, ElementType::logical));
  call.give(to_sparse(
      result_for_full(call.name, {whole(shape[0]), whole(shape[1]), std::string("like"), zero_of(type)})));
}

const FullAndSparseFamily sparse_creation_family{
    {"sparse", 1, 7, make_sparse}, {"speye", 0, 4, speye, Reach::constructor},
    {"spones", 1, 1, spones},      {"sprand", 1, 6, sprand},
    {"sprandn", 1, 6, sprand},
};

std::vector<Function> like_sparse_functions() {
  std::vector<Function> list;
  for (const char* name : {"zeros", "ones", "eye", "true", "false", "Inf", "inf", "NaN", "nan"}) {
    list.push_back({name, 1, any_number, like_sparse});
  }
  return list;
}

const SparseFamily like_sparse_family(like_sparse_functions());

}  // namespace
}  // namespace gpulab::sparse
