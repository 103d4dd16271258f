// Solves diagonal and triangular sparse systems.
#include "array/convert.hpp"
#include "array/reduce.hpp"
#include "array/sparse/operations.hpp"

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
      return static_cast<std::int64_t>(read_number(count_nonzero(mask)));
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
    if (!solver) solver = numerics::triangular_solver(described, triangle);
    device().stream().drain();  // A kept solver is not reached through the device.
    solver->solve(operands.read(3), columns, operands.create(0, bytes));
  };
  return record_routine({lines.starts, lines.indices, lines.values, convert(right, type)},
                        {type, right.shape()}, compute);
}

}  // namespace sparse
}  // namespace gpulab
