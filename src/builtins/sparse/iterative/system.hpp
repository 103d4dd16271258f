// Reads the arguments that the iterative solvers share.
#pragma once

#include <algorithm>
#include <optional>

#include "builtins/sparse/iterative/operators.hpp"

namespace gpulab::iterative {

enum class Equations : std::uint8_t { as_many_as_unknowns, any_number };

struct System {
  // The arguments are A and b, then from `first_option`: tol, maxit, M1, M2 and x0.
  System(const Call& call, std::size_t first_option, Equations equations = Equations::as_many_as_unknowns);

  Array precondition(Array vector) const;
  std::int64_t steps_allowed() const {
    return step_limit.value_or(std::min({right.count(), start.count(), std::int64_t{20}}));
  }

  std::string_view name;
  Array right;
  Array start;
  Operator matrix = {};
  std::vector<Operator> preconditioners = {};
  std::vector<Operator> adjoints = {};  // of A, M2 and M1 in that order, for any number of equations
  bool is_singular = false;             // a preconditioner is
  bool calls_host = false;              // some operator is the user's function
  double tolerance = 1e-6;
  std::optional<std::int64_t> step_limit = {};
  double right_norm = 0;
  double epsilon = 0;  // of the class that it works in
};

}  // namespace gpulab::iterative
