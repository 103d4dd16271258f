#include "array/linalg/svd.hpp"

#include <cmath>
#include <functional>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/condensed.hpp"
#include "array/linalg/eig.hpp"
#include "array/linalg/factors.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/page_routines.hpp"
#include "array/linalg/product.hpp"
#include "array/reduce.hpp"
#include "runtime/assignment.hpp"
#include "runtime/routine.hpp"

namespace gpulab {
namespace {

// QR is so much faster than the rest that it pays to leave that only the triangle.
bool is_very_tall(const Array& a) { return a.shape().rank() == 2 && 5 * a.shape()[0] >= 8 * a.shape()[1]; }

// The quickest methods take `squares` matrices of the smaller side as workspace. They have it unless that is
// much beside the data, and a good part of the device too.
bool must_spare_memory(const Array& a, std::size_t squares) {
  const std::int64_t side = dense_of(a).diagonal_length();
  const std::size_t bytes = squares * side * side * size_of(a.type());
  return side > 1 && can_condense(a) &&
         bytes > std::max(3 * a.bytes(), device().properties().total_bytes / 32);
}

// `a` is not wide. With no `u_columns` there are only the values. With `succeeded` it tries the method that
// works in place, so the results must be evaluated at once.
std::vector<Array> library_svd(const Array& a, std::int64_t u_columns, bool* succeeded = nullptr) {
  const Dense matrix = dense_of(a);
  const Dense values{real_of(a.type()), matrix.columns, 1, matrix.pages};
  const Dense u{a.type(), matrix.rows, u_columns, matrix.pages};
  const Dense v{a.type(), matrix.columns, matrix.columns, matrix.pages};
  std::vector<ResultType> results;
  for (const Dense& part : {values, u, v}) {
    results.push_back({part.type, with_pages_of(a.shape(), part.rows, part.columns)});
  }
  if (u_columns == 0) results.resize(1);
  if (succeeded != nullptr) results.push_back({a.type(), a.shape()});
  return record_routine({&a, 1}, results, [=](Operands& operands) {
    const auto created = [&](std::size_t index, const Dense& part) {
      return part.at(index == 0 || u_columns > 0 ? operands.create(index, part.bytes()) : nullptr);
    };
    const std::array parts{created(0, values), created(1, u), created(2, v)};
    if (succeeded == nullptr)
      return decompose_pages(matrix.at(operands.read(0)), parts[0], parts[1], parts[2]);
    const Dense own = matrix.at(operands.modify(3, 0));
    *succeeded = numerics::try_gesvd_in_place(own, parts[0].data, parts[1], parts[2]);
  });
}

// `make` gives the matrix anew for each method, so that no copy is kept in case the first gives up.
std::vector<Array> svd_with_vectors(const Shape& shape, const std::function<Array()>& make,
                                    std::int64_t u_columns) {
  if (shape.rank() == 2 && shape[1] >= fewest_for_svd_in_place) {
    bool succeeded = false;
    std::vector<Array> parts = library_svd(make(), u_columns, &succeeded);
    parts.pop_back();
    evaluate(parts[0]);
    if (succeeded) return parts;
  }
  return library_svd(make(), u_columns);
}

Array root_of_squares(const Array& squares) { return op::sqrt(op::larger(squares, 0)); }

// On a GPU the eigenvalues of a' * a come several times faster than singular values do, but one of size s
// is off by about epsilon * largest^2 / s. So each round keeps only those for which that is within `slack`
// roundings of the matrix's norm, and the next works on `a` times the other eigenvectors. The bound is
// squared each time, so four rounds reach any size.
Array values_by_rounds(const Array& a) {
  constexpr double slack = 16;
  const double epsilon = epsilon_of(a.type());
  Array values = filled_with(0, real_of(a.type()), {a.shape()[1], 1});
  // The scaled matrix is made anew for each use, so that it takes no memory in between.
  std::optional<Array> remainder;
  const auto current = [&] { return remainder ? *remainder : scaled(a).unit; };
  double norm = 0;
  double ceiling = INFINITY;
  for (bool is_last = false;;) {
    const Eigensystem gram = hermitian_eigensystem(gram_of(current()), !is_last, Spare::yes);
    const std::int64_t count = gram.values.count();
    const auto square_at = [&](std::int64_t position) {
      return read_number(slice(gram.values, 0, position, 1));
    };
    Layout region(values.count() - 1);
    region.append({count, -1});
    values = assign(values, region, op::smaller(root_of_squares(gram.values), ceiling));

    const double top = square_at(count - 1);
    if (norm == 0) norm = std::sqrt(top);
    if (is_last || top <= epsilon * slack * slack * norm * norm) return values;
    ceiling = top / (slack * norm);
    const auto rest = static_cast<std::int64_t>(read_number(count_nonzero(gram.values < ceiling * ceiling)));
    if (rest == 0) return values;
    const double doubt = slack * epsilon * top;
    is_last = square_at(0) - doubt >= std::pow((square_at(rest - 1) + doubt) / (slack * norm), 2);
    remainder = product(current(), slice(*gram.vectors, 1, 0, rest));
  }
}

}  // namespace

Array inverted(const Array& values, const Array& tolerance) {
  return where((values < tolerance) | equals(values, 0), filled_with(0, values.type()), 1 / values);
}

Svd svd_of(const Array& a, bool economy) {
  if (is_wide(a)) {
    const Svd turned = svd_of(adjoint(a), economy);
    return {turned.v, turned.values, turned.u};
  }
  const std::int64_t rows = a.shape()[0];
  const std::int64_t columns = a.shape()[1];
  const std::int64_t kept = economy ? columns : rows;
  if (a.count() == 0) {
    return {expand(identity(a.type(), rows, kept), with_pages_of(a.shape(), rows, kept)), singular_values(a),
            a.reshaped(with_pages_of(a.shape(), columns, columns))};
  }
  const Array scale = scaled(a).scale;
  const auto unit = [&] { return scaled_by(a, scale); };
  if (economy && is_very_tall(a)) {
    const QrFactors factors = qr_factors(unit());
    const auto parts = svd_with_vectors(
        {columns, columns}, [&] { return factors.r(columns); }, columns);
    return {factors.times(Transpose::none, padded(parts[1], rows, columns)), parts[0] * scale, parts[2]};
  }
  const auto parts = svd_with_vectors(a.shape(), unit, kept);
  return {parts[1], parts[0] * scale, parts[2]};
}

Array singular_values(const Array& a) {
  constexpr std::int64_t fewest_for_rounds = 128;
  if (is_wide(a)) return singular_values(transposed(a));
  const std::int64_t columns = a.shape()[1];
  if (a.count() == 0) return filled_with(0, real_of(a.type()), with_pages_of(a.shape(), columns, 1));
  const Array scale = scaled(a).scale;
  if (a.shape().rank() == 2 && columns >= fewest_for_rounds) {
    if (!must_spare_memory(a, 6)) return values_by_rounds(a) * scale;
    const Bidiagonal form(scaled_by(a, scale));
    return form.singular_values() * scale;
  }
  const Array unit = scaled_by(a, scale);
  return library_svd(is_very_tall(a) ? qr_factors(unit).r(columns) : unit, 0)[0] * scale;
}

Array spectral_norm(const Array& a) {
  const auto [unit, scale] = scaled(a);
  const Array gram = is_wide(a) ? product(unit, adjoint(unit)) : product(adjoint(unit), unit);
  const Array squares = hermitian_eigensystem(gram, false).values;
  return root_of_squares(slice(squares, 0, squares.count() - 1, 1)) * scale;
}

Array shortest_solution(const Array& a, const Array& b) {
  const double rounding =
      epsilon_of(a.type()) * std::sqrt(static_cast<double>(dense_of(a).diagonal_length()));
  if (a.shape() == Shape{a.shape()[0], a.shape()[0]} && must_spare_memory(a, 9)) {
    const Array scale = scaled(a).scale;
    const Bidiagonal form(scaled_by(a, scale));
    return form.shortest_solution(b, rounding) * inverted(scale, filled_with(0, scale.type()));
  }
  const auto [u, values, v] = svd_of(a, true);
  return page_product(v, inverted(values, largest_of(values) * rounding) * page_product(adjoint(u), b));
}

}  // namespace gpulab
