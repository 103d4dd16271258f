#include "builtins/sparse/iterative/operators.hpp"

#include <array>

#include "array/convert.hpp"
#include "array/linalg/product.hpp"
#include "array/linalg/square_system.hpp"
#include "array/sparse/operations.hpp"
#include "builtins/sparse/arguments.hpp"

namespace gpulab::iterative {
namespace {

// Sparse matrices are double, but may serve a system in single precision.
template <class Action>
Operator keeping_class(Action action) {
  return [action](const Array& vector) {
    return convert_class("mtimes", action(vector), real_of(vector.type()));
  };
}

}  // namespace

Array read_column(const Call& call, const Value& value, std::string_view what, std::int64_t length) {
  if (!sparse::is_matrix(value) || is_integer(sparse::type_of_matrix(value)) ||
      sparse::size_of_matrix(value) != Shape{length, 1}) {
    fail("size:mismatch", "{}: {} must be a floating-point column of {} elements, got {}", call.name, what,
         length, describe(value));
  }
  const Array column = sparse::to_full(value);
  return convert(column, float_of(column.type()));
}

Operator calling(const Call& call, const Handle& function, std::string_view what, std::string_view word,
                 std::optional<std::int64_t> length) {
  return [&call, function, what, word, length](const Array& vector) {
    const std::array<Value, 2> arguments{vector, std::string(word)};
    const Value result = (*function)(std::span(arguments).first(word.empty() ? 1 : 2), 1).front();
    return read_column(call, result, fmt::format("the result of {}", what), length.value_or(vector.count()));
  };
}

Operator multiplying(const Value& value) {
  if (!is_sparse(value))
    return [full = to_array(value)](const Array& vector) {
      const ElementType precision = real_of(common_float(full.type(), vector.type()));
      return gpulab::product(convert_class("mtimes", full, precision),
                             convert_class("mtimes", vector, precision));
    };
  Sparse matrix = sparse::to_sparse(value);
  matrix = sparse::converted(matrix, float_of(matrix->type()));
  return keeping_class([matrix](const Array& vector) { return sparse::product(*matrix, vector); });
}

Operator dividing(const Value& value, double epsilon) {
  if (is_sparse(value)) {
    const Sparse matrix = sparse::to_sparse(value);
    if (sparse::form_of(*matrix) != sparse::Form::general) {
      if (!sparse::has_whole_diagonal(*matrix)) return {};
      return keeping_class([matrix](const Array& vector) { return sparse::substitute(matrix, vector); });
    }
    if (!sparse::is_cheap_to_fill(matrix)) decline("a large sparse preconditioner that is not triangular");
  }
  const Array full = as_floats(sparse::to_full(value));
  if (full.count() == 0) return multiplying(full);
  const SquareSystem system(full);
  return system.rcond() >= epsilon / 2 ? multiplying(system.inverse()) : Operator();
}

Operator square_operator(const Call& call, const Value& value) {
  const auto* function = std::get_if<Handle>(&value);
  return function != nullptr ? calling(call, *function, "the function") : multiplying(value);
}

}  // namespace gpulab::iterative
