// A \ B and B / A with a sparse operand.
#include "ops/convert.hpp"
#include "ops/sparse/operations.hpp"

namespace gpulab {

struct SparseMatrix::Division {
  // The solver points into `lines`, so they go together.
  struct Prepared {
    Compressed lines;
    std::unique_ptr<TriangularSolver> solver = nullptr;
  };

  sparse::Form form;
  bool has_whole_diagonal;
  std::array<std::shared_ptr<Prepared>, 2> prepared = {};  // for real and for complex systems
};

namespace sparse {
namespace {

SparseMatrix::Division& division_of(const SparseMatrix& matrix) {
  if (!matrix.division) {
    const Entries entries = entries_of(matrix);
    const Array offsets = add_scaled(entries.columns, entries.rows, -1);
    const auto count = [](const Array& mask) {
      return static_cast<std::int64_t>(read_number(invoke("nnz", {mask})));
    };
    const std::int64_t above = count(offsets > 0);
    const std::int64_t below = count(offsets < 0);
    const Form form =
        above > 0 ? (below > 0 ? Form::general : Form::upper) : (below > 0 ? Form::lower : Form::diagonal);
    const bool whole_diagonal = matrix.entry_count() - above - below == matrix.shape()[0];
    matrix.division = std::make_shared<SparseMatrix::Division>(SparseMatrix::Division{form, whole_diagonal});
  }
  return *matrix.division;
}

Value on_full(const Value& divisor, const Value& right) {
  if (!is_cheap_to_fill(divisor) || !is_cheap_to_fill(right)) {
    decline(
        "a large sparse system other than a regular triangular one with a full right side; try pcg or gmres");
  }
  return invoke("mldivide", {to_full(divisor), to_full(right)});
}

Value left_division(const Value& divisor, const Value& right) {
  if (!is_sparse(divisor)) return on_full(divisor, right);
  const Sparse matrix = to_sparse(divisor);
  const bool is_simple = matrix->shape()[0] == matrix->shape()[1] && form_of(*matrix) != Form::general &&
                         has_whole_diagonal(*matrix);
  if (is_simple && is_sparse(right) && form_of(*matrix) == Form::diagonal) {
    const Sparse scaled = to_sparse(right);
    return with_values(*scaled, scaled->values() / take(matrix->values(), entries_of(*scaled).rows));
  }
  const Value solution =
      is_simple && is_cheap_to_fill(right) ? substitute(matrix, to_full(right)) : on_full(matrix, right);
  return is_sparse(right) ? to_sparse(solution) : solution;
}

Value turned(const Value& matrix) { return function_named("transpose")({&matrix, 1}).front(); }

void divide(Call& call) {
  const bool from_left = call.name == "mldivide";
  const Value& divisor = call[from_left ? 0 : 1];
  const Value& dividend = call[from_left ? 1 : 0];
  for (const Value& operand : call.arguments) require_double_or_logical(call, operand);
  const Shape shape = size_of_matrix(divisor);
  const Shape other = size_of_matrix(dividend);
  if (shape.is_scalar()) {
    if (!is_sparse(dividend) && !other.is_scalar()) return call_on_full(call, FirstResult::full);
    const Value scalar = to_full(divisor);
    return call.give(to_sparse(function_named("rdivide")(std::array{dividend, scalar}).front()));
  }
  const std::size_t shared = from_left ? 0 : 1;
  if (shape.rank() > 2 || other.rank() > 2 || shape[shared] != other[shared]) {
    fail("size:mismatch", "{}: the matrices must have as many {}, got {} and {}", call.name,
         from_left ? "rows" : "columns", to_string(size_of_matrix(call[0])),
         to_string(size_of_matrix(call[1])));
  }
  call.give(from_left ? left_division(divisor, dividend)
                      : turned(left_division(turned(divisor), turned(dividend))));
}

const SparseFamily family{{"mldivide", 2, 2, divide}, {"mrdivide", 2, 2, divide}};

}  // namespace

Form form_of(const SparseMatrix& matrix) { return division_of(matrix).form; }
bool has_whole_diagonal(const SparseMatrix& matrix) { return division_of(matrix).has_whole_diagonal; }

Array substitute(const Sparse& matrix, const Array& right) {
  SparseMatrix::Division& division = division_of(*matrix);
  if (division.form == Form::diagonal) return right / matrix->values();
  const bool complex = is_complex(matrix->type()) || is_complex(right.type());
  const ElementType type = complex ? ElementType::complex128 : ElementType::float64;
  auto& prepared = division.prepared[complex ? 1 : 0];
  if (!prepared) {
    const Compressed rows = matrix->by_rows();
    prepared = std::make_shared<SparseMatrix::Division::Prepared>(
        SparseMatrix::Division::Prepared{{rows.starts, rows.indices, convert(rows.values, type)}});
  }
  const Compressed& lines = prepared->lines;
  const Triangle triangle = division.form == Form::lower ? Triangle::lower : Triangle::upper;
  const std::int64_t columns = right.shape()[1];
  const std::size_t bytes = static_cast<std::size_t>(right.count()) * size_of(type);
  const auto compute = [=, kept = std::weak_ptr(prepared),
                        described = library_form(lines, matrix->shape()[0])](Operands& operands) mutable {
    const auto owner = kept.lock();
    std::unique_ptr<TriangularSolver> for_once;
    std::unique_ptr<TriangularSolver>& solver = owner ? owner->solver : for_once;
    locate(described, operands);
    if (!solver) solver = device().routines().sparse().solver_for(described, triangle);
    device().stream().drain();  // A kept solver is not reached through the device.
    solver->solve(operands.read(3), columns, operands.create(0, bytes));
  };
  return record_routine({lines.starts, lines.indices, lines.values, convert(right, type)},
                        {type, right.shape()}, compute);
}

}  // namespace sparse
}  // namespace gpulab
