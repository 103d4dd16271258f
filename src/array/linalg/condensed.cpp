#include "array/linalg/condensed.hpp"

#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/bidiagonal_qr.hpp"
#include "array/linalg/factors.hpp"
#include "array/linalg/matrix.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "array/workspace.hpp"
#include "device/buffer.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view tridiagonal_cuh;
}

constexpr DeviceLibrary tridiagonal_library{&embedded::tridiagonal_cuh, &linalg_numbers_library};

namespace {

enum class Form : std::uint8_t { tridiagonal, bidiagonal };

// The reflectors, the two diagonals as columns, and the reflectors' factors.
std::vector<Array> condensed(Array a, Form form) {
  const Dense matrix = dense_of(a);
  const Dense bands{real_of(a.type()), matrix.columns, 2};
  const Dense taus{a.type(), matrix.columns, 2};
  const std::array results{ResultType{a.type(), a.shape()}, ResultType{bands.type, {bands.rows, 2}},
                           ResultType{a.type(), {taus.rows, 2}}};
  const Array input = std::move(a);
  return record_routine({&input, 1}, results, [=](Operands& operands) {
    const Dense own_bands = bands.at(operands.create(1, bands.bytes()));
    const Dense own_taus = taus.at(operands.create(2, taus.bytes()));
    device().zero(own_bands.data, bands.bytes());
    const Dense own = matrix.at(operands.modify(0, 0));
    if (form == Form::tridiagonal) return numerics::hetrd(own, own_bands, own_taus.data);
    numerics::gebrd(own, own_bands, own_taus);
  });
}

// The `count` largest, in ascending order.
Array eigenvalues(const Array& diagonal, const Array& beside, std::int64_t count) {
  const ElementType type = diagonal.type();
  return record_routine({diagonal, beside}, {type, {count, 1}},
                        [=, order = diagonal.count()](Operands& operands) {
                          run_kernel(tridiagonal_library, kernel_name("bisect", type), warps_over(count),
                                     {operands.read(0), operands.read(1), order, order - count, count,
                                      operands.create(0, count * size_of(type))});
                        });
}

// Q * b or Q' * b, where Q's reflectors act on the rows from `first_row`. Given them all at once, cuSOLVER
// would take two more matrices.
Array reflected(const Array& reflectors, const Array& tau, Transpose transpose, std::int64_t first_row,
                Array b) {
  constexpr std::int64_t width = 128;
  const std::int64_t count = reflectors.shape()[1];
  const std::int64_t panels = (count + width - 1) / width;
  for (std::int64_t turn = 0; turn < panels; ++turn) {
    const std::int64_t first = (transpose == Transpose::none ? panels - 1 - turn : turn) * width;
    const std::int64_t own = std::min(width, count - first);
    const std::int64_t rows = reflectors.shape()[0] - first;
    const Array changed =
        QrFactors{slice(slice(reflectors, 1, first, own), 0, first, rows), slice(tau, 0, first, own)}.times(
            transpose, slice(b, 0, first_row + first, rows));
    b = with_block(b, first_row + first, 0, changed);
    evaluate(b);
  }
  return b;
}

Array unit_columns(ElementType type, std::int64_t rows, std::int64_t first, std::int64_t count) {
  const Array positions = progression(static_cast<double>(first), 1, {1, count});
  return convert(equals(progression(0, 1, {rows, 1}), positions), type);
}

// Over the shifts z on a half circle, the mean of s / (s^2 - z^2) is 1 / s / (1 + (radius / s)^(2 * shifts)):
// the inverse of a singular value s outside the circle, and 0 for one inside.
struct Circle {
  static constexpr std::int64_t shifts_at_once = 32;

  double radius;
  std::int64_t shifts;

  // Two values too close for the most shifts to tell apart are within rounding of each other.
  static Circle between(double dropped, double kept) {
    constexpr double most_turns = 128;
    constexpr double digits = 37;  // in base e
    const double radius = std::max(kept / 2, std::sqrt(kept * dropped));
    const double turns = std::ceil(digits / (2 * shifts_at_once * std::abs(std::log(kept / radius))));
    return {radius, shifts_at_once * static_cast<std::int64_t>(std::min(turns, most_turns))};
  }
};

// The sum of the solutions for some of the shifts, with a row for each column of `sides`.
Array shifted_solutions(const Array& couplings, const Array& sides, const Circle& circle,
                        std::int64_t first) {
  const Dense given = dense_of(sides);
  const Shape shape{Circle::shifts_at_once, given.columns, given.rows};
  const Array each =
      record_routine({couplings, sides}, {ElementType::complex128, shape}, [=](Operands& operands) {
        const std::size_t bytes = shape.count() * size_of(ElementType::complex128);
        const Buffer scratch(4 * bytes);
        run_kernel(
            tridiagonal_library, kernel_name("solve_shifted", given.type), warps_over(shape[0] * shape[1]),
            {operands.read(0), operands.read(1),
             Extents{given.rows, given.columns, first, shape[0], circle.shifts},
             Scalar::of(ElementType::float64, circle.radius), scratch.data(), operands.create(0, bytes)});
      });
  return sum(each, 0).reshaped({given.columns, given.rows});
}

Array filtered_solution(const Array& couplings, const Array& sides, const Circle& circle) {
  Array total = filled_with(0, ElementType::complex128, {sides.shape()[1], sides.shape()[0]});
  for (std::int64_t first = 0; first < circle.shifts; first += Circle::shifts_at_once) {
    total = total + shifted_solutions(couplings, sides, circle, first);
    evaluate(total);
  }
  const Array mean = transposed(total) / static_cast<double>(circle.shifts);
  return convert(is_complex(sides.type()) ? mean : op::real(mean), sides.type());
}

}  // namespace

Array hermitian_values(Array a) {
  const Array bands = condensed(std::move(a), Form::tridiagonal)[1];
  return eigenvalues(slice(bands, 1, 0, 1), slice(bands, 1, 1, 1), bands.shape()[0]);
}

Bidiagonal::Bidiagonal(Array a) : Bidiagonal(condensed(std::move(a), Form::bidiagonal)) {}

Bidiagonal::Bidiagonal(const std::vector<Array>& parts)
    : packed_(parts[0]), couplings_(transposed(parts[1]).reshaped({parts[1].count(), 1})), taus_(parts[2]) {}

// With their negatives, they are the eigenvalues of [0 B; B' 0], which is tridiagonal once interleaved.
Array Bidiagonal::singular_values() const {
  const std::int64_t count = packed_.shape()[1];
  const Array values = eigenvalues(filled_with(0, couplings_.type(), couplings_.shape()), couplings_, count);
  return op::abs(slice(values, 0, count - 1, count, -1));
}

Array Bidiagonal::shortest_solution(const Array& b, double rounding) const {
  const std::int64_t n = packed_.shape()[1];
  std::vector<double> values(n);
  download(convert(singular_values(), ElementType::float64), values.data());
  values.push_back(0);
  const auto dropped =
      std::ranges::find_if(values, [&](double value) { return value < values[0] * rounding; });
  const Circle circle = Circle::between(*dropped, *std::prev(dropped));

  Array x = reflected(packed_, slice(taus_, 1, 0, 1), Transpose::conjugate, 0, b);
  const std::int64_t sides = b.shape()[1];
  const std::size_t side_bytes = 5 * Circle::shifts_at_once * n * size_of(ElementType::complex128);
  const std::int64_t piece = piece_length(sides, side_bytes, packed_.bytes() / 4);
  for (std::int64_t first = 0; first < sides; first += piece) {
    const Array solved =
        filtered_solution(couplings_, slice(x, 1, first, std::min(piece, sides - first)), circle);
    x = with_block(x, 0, first, solved);
    evaluate(x);
  }
  return times_p(std::move(x));
}

Array Bidiagonal::singular_vectors(Side side, std::int64_t first, std::int64_t count) const {
  const std::int64_t n = packed_.shape()[1];
  const std::int64_t rows = side == Side::left ? packed_.shape()[0] : n;
  Array vectors = unit_columns(packed_.type(), rows, first, count);
  if (const std::int64_t own = std::min(count, n - first); own > 0)
    vectors =
        with_block(vectors, 0, 0, convert(bidiagonal_vectors(couplings_, side, first, own), packed_.type()));
  evaluate(vectors);
  if (side == Side::right) return times_p(std::move(vectors));
  return reflected(packed_, slice(taus_, 1, 0, 1), Transpose::none, 0, std::move(vectors));
}

Array Bidiagonal::times_p(Array b) const {
  const std::int64_t count = packed_.shape()[1] - 1;
  if (count == 0) return b;
  const Array reflectors = adjoint(slice(slice(packed_, 0, 0, count), 1, 1, count));
  return reflected(reflectors, slice(taus_, 1, 1, 1), Transpose::none, 1, std::move(b));
}

SingularSpaces::SingularSpaces(const Array& a)
    : is_turned_(is_wide(a)),
      scale_(scaled(a).scale),
      form_(reduced(scaled_by(is_turned_ ? adjoint(a) : a, scale_))) {}

// cuSOLVER's bidiagonal form has a workspace of many columns, however few the matrix has.
Array SingularSpaces::reduced(Array a) {
  const std::int64_t columns = a.shape()[1];
  if (a.shape()[0] < 2 * columns) return a;
  tall_ = qr_factors(a);
  return tall_->r(columns);
}

Array SingularSpaces::values() const { return form_.singular_values() * scale_; }

Array SingularSpaces::vectors(Side side, std::int64_t first, std::int64_t count) const {
  if (is_turned_) side = side == Side::left ? Side::right : Side::left;
  if (side == Side::right || !tall_) return form_.singular_vectors(side, first, count);
  Array vectors = unit_columns(tall_->packed.type(), tall_->packed.shape()[0], first, count);
  if (const std::int64_t own = std::min(count, tall_->tau.count() - first); own > 0)
    vectors = with_block(vectors, 0, 0, form_.singular_vectors(side, first, own));
  return reflected(tall_->packed, tall_->tau, Transpose::none, 0, std::move(vectors));
}

}  // namespace gpulab
