#include "builtins/sparse/arguments.hpp"

#include <algorithm>

#include "array/sparse/matrix.hpp"
#include "builtins/arguments.hpp"

namespace gpulab::sparse {
namespace {

Sparse uploaded(const HostSparse& matrix) {
  const std::int64_t columns = matrix.shape[1];
  const Shape entries{matrix.starts[columns], 1};
  const Sparse whole = std::make_shared<const SparseMatrix>(
      matrix.shape, Compressed{upload(ElementType::int64, {columns + 1, 1}, matrix.starts),
                               upload(ElementType::int64, entries, matrix.rows),
                               upload(matrix.type, entries, matrix.values)});
  // The host's own matrices can hold zeros, as after a product with a scalar underflows.
  return with_values(*whole, whole->values());
}

}  // namespace

Shape size_of_matrix(const Value& value) {
  if (const auto* matrix = std::get_if<Sparse>(&value)) return (*matrix)->shape();
  const auto* on_host = std::get_if<HostSparse>(&value);
  return on_host != nullptr ? on_host->shape : shape_of(value);
}

ElementType type_of_matrix(const Value& value) {
  if (const auto* matrix = std::get_if<Sparse>(&value)) return (*matrix)->type();
  const auto* on_host = std::get_if<HostSparse>(&value);
  return on_host != nullptr ? on_host->type : type_of(value);
}

Sparse to_sparse(const Value& value) {
  if (const auto* matrix = std::get_if<Sparse>(&value)) return *matrix;
  const auto* on_host = std::get_if<HostSparse>(&value);
  return on_host != nullptr ? uploaded(*on_host) : from_full(to_array(value));
}

Array to_full(const Value& value) { return is_sparse(value) ? full_of(to_sparse(value)) : to_array(value); }

void require_double_or_logical(const Call& call, const Value& value) {
  const ElementType type = type_of_matrix(value);
  if (is_single(type) || is_integer(type)) {
    fail("type:mismatch",
         "{}: cannot combine a sparse matrix with {}. Use double on that, or full on the matrix", call.name,
         describe(value));
  }
}

bool ends_like_sparse(const Call& call) {
  return call.size() >= 2 && is_option(call[call.size() - 2], "like") && is_sparse(call.arguments.back());
}

bool is_cheap_to_fill(const Value& value) {
  constexpr std::int64_t small = std::int64_t{1} << 24;
  if (!is_sparse(value)) return true;
  const Shape shape = size_of_matrix(value);
  const auto* on_host = std::get_if<HostSparse>(&value);
  const std::int64_t count = on_host != nullptr ? on_host->starts[shape[1]] : to_sparse(value)->entry_count();
  return shape.is_vector() || shape.count() <= std::max(small, 4 * count);
}

void call_on_full(Call& call, FirstResult result) {
  if (!std::ranges::all_of(call.arguments, is_cheap_to_fill)) decline("this form with a large sparse matrix");
  std::vector<Value> arguments;
  for (const Value& argument : call.arguments) {
    arguments.push_back(is_sparse(argument) ? to_full(argument) : argument);
  }
  call.results = function_named(call.name)(arguments, call.outputs);
  const auto* first = call.results.empty() ? nullptr : std::get_if<Array>(&call.results.front());
  if (result == FirstResult::sparse && first != nullptr) call.results.front() = to_sparse(*first);
}

Array result_for_full(std::string_view name, std::initializer_list<Value> arguments) {
  return to_array(function_named(name)(std::span(arguments)).front());
}

}  // namespace gpulab::sparse
