#include "builtins/sparse/iterative/system.hpp"

#include <fmt/format.h>
#include <limits>

#include "array/convert.hpp"
#include "array/linalg/norm.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"
#include "core/host.hpp"

namespace gpulab::iterative {
namespace {

bool is_given(const Call& call, std::size_t index) {
  return index < call.size() &&
         !(sparse::is_matrix(call[index]) && sparse::size_of_matrix(call[index]).count() == 0);
}

void require_operator(const Call& call, const Value& value, std::string_view what, const Shape& size) {
  if (!sparse::is_matrix(value) || is_integer(sparse::type_of_matrix(value)) ||
      sparse::size_of_matrix(value) != size) {
    fail("size:mismatch",
         "{}: {} must be a function handle or, to match b, a {} floating-point matrix; got {}", call.name,
         what, to_string(size), describe(value));
  }
}

// The columns of `matrix`, which may be a function that also gives products with its adjoint.
std::int64_t count_unknowns(const Value& matrix, const Array& right) {
  const auto* function = std::get_if<Handle>(&matrix);
  if (function == nullptr)
    return sparse::is_matrix(matrix) ? sparse::size_of_matrix(matrix)[1] : right.count();
  const Value result = (**function)(std::array<Value, 2>{right, std::string("transp")}, 1).front();
  return sparse::is_matrix(result) ? sparse::size_of_matrix(result)[0] : right.count();
}

Value adjoint_matrix(const Value& matrix) {
  return is_sparse(matrix) ? Value(sparse::to_sparse(matrix)->transposed(true)) : adjoint(to_array(matrix));
}

}  // namespace

System::System(const Call& call, std::size_t first_option, Equations equations)
    : name(call.name),
      right(read_column(call, call[1], "b",
                        sparse::is_matrix(call[1]) ? sparse::size_of_matrix(call[1])[0] : 1)),
      start(right) {
  const bool has_adjoints = equations == Equations::any_number;
  const std::int64_t size = has_adjoints ? count_unknowns(call[0], right) : right.count();
  const std::array<std::pair<std::size_t, std::string_view>, 3> operators = {
      {{0, "A"}, {first_option + 2, "M1"}, {first_option + 3, "M2"}}};
  ElementType type = right.type();
  for (const auto& [index, what] : operators) {
    if (index > 0 && !is_given(call, index)) continue;
    if (std::holds_alternative<Handle>(call[index])) continue;
    require_operator(call, call[index], what, {index == 0 ? right.count() : size, size});
    type = container_type(name, type, sparse::type_of_matrix(call[index]));
  }
  const bool has_start = is_given(call, first_option + 4);
  start =
      has_start ? read_column(call, call[first_option + 4], "x0", size) : sparse::zero_of(type, {size, 1});
  type = container_type(name, type, start.type());
  right = convert(right, type);
  start = convert(start, type);
  epsilon = is_single(type) ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();

  if (is_given(call, first_option)) {
    const Value& value = call[first_option];
    const std::optional<double> given = real_scalar(value);
    if (!given)
      fail("call:badArgument", "{}: the tolerance must be a real scalar, got {}", name, describe(value));
    tolerance = *given;
    if (tolerance >= 1 || tolerance <= std::numeric_limits<double>::epsilon() / 2) {
      host().warn("solver:tolerance",
                  fmt::format("{}: a tolerance of {} is not between eps and 1", name, tolerance));
    }
  }
  if (is_given(call, first_option + 1)) step_limit = whole_number(call, call[first_option + 1], "maxit");

  for (const auto& [index, what] : operators) {
    if (index > 0 && !is_given(call, index)) continue;
    const auto* function = std::get_if<Handle>(&call[index]);
    calls_host |= function != nullptr;
    const auto of_matrix = [&, is_first = index == 0](const Value& value) {
      return is_first ? multiplying(value) : dividing(value, epsilon);
    };
    const Operator action = function != nullptr
                                ? calling(call, *function, what, has_adjoints ? "notransp" : "",
                                          index == 0 ? right.count() : size)
                                : of_matrix(call[index]);
    if (has_adjoints) {
      adjoints.insert(adjoints.begin() + (index == 0 ? 0 : 1),
                      function != nullptr ? calling(call, *function, what, "transp", size)
                                          : of_matrix(adjoint_matrix(call[index])));
    }
    is_singular |= !action;
    if (index == 0) {
      matrix = action;
    } else {
      preconditioners.push_back(action);
    }
  }
  evaluate(right);
  right_norm = read_number(euclidean_norm(right));
}

Array System::precondition(Array vector) const {
  for (const Operator& preconditioner : preconditioners) vector = preconditioner(vector);
  return vector;
}

}  // namespace gpulab::iterative
