// The matrices, preconditioners and users' functions that an iterative method applies to vectors.
#pragma once

#include <functional>
#include <optional>

#include "builtins/table.hpp"

namespace gpulab::iterative {

// Each takes and gives a column.
using Operator = std::function<Array(const Array&)>;

// `what` names the value in an error.
Array read_column(const Call& call, const Value& value, std::string_view what, std::int64_t length);

// `word` is a second argument for the function. Without a `length`, the result has the argument's.
Operator calling(const Call& call, const Handle& function, std::string_view what, std::string_view word = {},
                 std::optional<std::int64_t> length = {});

Operator multiplying(const Value& value);

// Nothing if the matrix is singular.
Operator dividing(const Value& value, double epsilon);

// The product with a matrix, or a call of a function that must keep its argument's length.
Operator square_operator(const Call& call, const Value& value);

}  // namespace gpulab::iterative
