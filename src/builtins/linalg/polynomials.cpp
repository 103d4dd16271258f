// Fitting and evaluating polynomials, whose coefficients run from the highest power down.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/factors.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/product.hpp"
#include "array/linalg/solve.hpp"
#include "array/linalg/square_system.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "array/workspace.hpp"
#include "builtins/arguments.hpp"
#include "builtins/linalg/arguments.hpp"
#include "core/dialect.hpp"
#include "core/host.hpp"

namespace gpulab {
namespace {

// A row for each element of `x`, and a column for each of `exponents`.
Array powers_of(const Array& x, const Array& exponents) {
  static constexpr ScalarOp power{"power", "whole_power(a, b)", Cost::division, &linalg_numbers_library};
  const Array bases = as_column(x);
  return apply(power, x.type(), {x.count(), exponents.count()}, {&bases, &exponents});
}

Array all_exponents(std::int64_t terms) {
  return progression(static_cast<double>(terms - 1), -1, {1, terms});
}

// Which coefficients are to be fitted: those of a degree, or of a logical mask.
std::vector<double> read_mask(const Call& call) {
  if (type_of(call[2]) == ElementType::logical) return numbers_of(call[2]);
  const std::int64_t degree = whole_number(call, call[2], "the degree");
  if (degree < 0) fail("call:badArgument", "polyfit: the degree must not be negative, got {}", degree);
  return std::vector<double>(degree + 1, 1);
}

// The lowest of the mask's exponents, no more than the points can fix, highest first.
std::vector<double> fitted_exponents(const std::vector<double>& mask, std::int64_t points) {
  std::vector<double> exponents;
  for (std::size_t position = 0; position < mask.size(); ++position) {
    if (mask[position] != 0) exponents.push_back(static_cast<double>(mask.size() - 1 - position));
  }
  if (exponents.empty() || points == 0) decline("no points or no coefficients");
  if (std::ssize(exponents) > points) {
    host().warn("linalg:notUnique",
                fmt::format("polyfit: {} points do not fix {} coefficients; some are set to 0", points,
                            exponents.size()));
    exponents.erase(exponents.begin(), exponents.end() - points);
    // From 11, Octave keeps the highest powers and the constant.
    for (std::int64_t position = 0; position < points && octave_release() >= 11; ++position)
      exponents[position] =
          position > 0 && position + 1 == points ? 0 : static_cast<double>(std::ssize(mask) - 1 - position);
  }
  return exponents;
}

// The triangle of the QR factorisation of [powers, y]. Each piece of the points joins the triangle so far.
Array triangle_of_fit(const Array& x, const Array& y, const Array& exponents) {
  const std::int64_t columns = exponents.count() + 1;
  const std::int64_t piece =
      std::max(columns, piece_length(y.count(), 2 * columns * size_of(y.type()), y.bytes()));
  Array triangle = filled_with(0, y.type(), {0, columns});
  for (std::int64_t first = 0; first < y.count(); first += piece) {
    const std::int64_t count = std::min(piece, y.count() - first);
    const Array rows =
        concatenate(1, {powers_of(slice(x, 0, first, count), exponents), slice(y, 0, first, count)});
    triangle =
        qr_factors(first == 0 ? rows : concatenate(0, {triangle, rows})).r(std::min(first + count, columns));
  }
  return triangle;
}

void polyfit(Call& call) {
  const std::vector<double> mask = read_mask(call);
  const ElementType common = common_float(type_of(call[0]), type_of(call[1]));
  // In Octave, what depends on the points alone has their precision.
  const ElementType precision = real_of(in_octave() ? float_of(type_of(call[0])) : common);
  const ElementType type = is_complex(common) ? complex_of(precision) : precision;
  Array x = as_column(convert_class(call.name, float_argument(call, call[0]), precision));
  const Array y = as_column(convert(float_argument(call, call[1]), type));
  const std::int64_t points = x.count();
  if (points != y.count()) {
    fail("size:mismatch", "polyfit: X and Y must have as many points, got {} and {}", points, y.count());
  }
  const Array exponents = to_array(row_of(fitted_exponents(mask, points)));
  const std::int64_t fitted = exponents.count();
  const auto with_every_term = [&](const Array& columns) {
    if (fitted == std::ssize(mask)) return columns;
    return product(columns, convert(equals(as_column(exponents), all_exponents(std::ssize(mask))), type));
  };
  const auto as_padded = [&](const Array& columns) {
    const bool is_double =
        in_octave() && (fitted < std::ssize(mask) || type_of(call[2]) == ElementType::logical);
    return is_double ? convert_class(call.name, with_every_term(columns), ElementType::float64)
                     : with_every_term(columns);
  };
  std::optional<Array> centring;
  if (call.outputs > 2) {
    const Array mean = sum(x, 0) / static_cast<double>(points);
    const Array deviation =
        euclidean_norm(x - mean) / std::sqrt(std::max(static_cast<double>(points - 1), 1.0));
    centring = concatenate(1, {mean, deviation});
    x = (x - mean) / deviation;
  }
  x = convert(x, type);
  const Array triangle = triangle_of_fit(x, y, exponents);
  const Array r = leading_block(triangle, fitted, fitted);
  const Array coefficients = solution(r, leading_block(slice(triangle, 1, fitted, 1), fitted, 1));
  call.give(as_padded(convert(transposed(coefficients), common)));
  if (call.outputs == 1) return;

  const Array powers = powers_of(x, exponents);
  const Array fit = convert(product(powers, coefficients), common);
  const Array r_inverse = SquareSystem::upper(r).inverse();
  const bool is_recent = octave_release() >= 11;
  const Array residual = euclidean_norm(fit - y);
  Record fields{{"yf", shape_of(call[1])[0] == 1 && shape_of(call[1]).rank() == 2 ? transposed(fit) : fit},
                {"X", is_recent ? as_padded(powers) : with_every_term(powers)},
                {"R", as_padded(r)},
                {"C", as_padded(product(r_inverse, adjoint(r_inverse)))},
                {"df", whole(points - fitted)},
                {"normr", residual}};
  if (is_recent) {
    fields.insert(fields.begin() + 1, {"V", fields[1].value});
    const Array unexplained = residual / euclidean_norm(y - sum(y, 0) / static_cast<double>(points));
    fields.push_back({"rsquared", 1 - unexplained * unexplained});
  }
  call.give(std::move(fields));
  if (centring) call.give(*centring);
}

// One from the host stays there, and becomes an argument of the kernel.
Array element_of(const Value& vector, std::int64_t index) {
  if (const auto* array = std::get_if<HostArray>(&vector)) {
    return filled(
        Scalar(array->type, static_cast<const std::byte*>(array->elements) + index * size_of(array->type)));
  }
  return slice(as_column(to_array(vector)), 0, index, 1);
}

Array field_of(const Call& call, std::string_view name) {
  if (const auto* record = call.size() > 2 ? std::get_if<Record>(&call[2]) : nullptr) {
    const auto field = std::ranges::find(*record, name, &Field::name);
    if (field != record->end()) return matrix_argument(call, field->value);
  }
  fail("call:badArgument",
       "polyval: the second output needs polyfit's struct, with its field {}, as the third argument", name);
}

Array prediction_error(const Call& call, const Array& x, std::int64_t terms) {
  const Array r = field_of(call, "R");
  if (r.shape()[1] != terms) {
    fail("size:mismatch", "polyval: R must have a column for each of the {} coefficients, got {}", terms,
         to_string(r.shape()));
  }
  const Array leverage = euclidean_norm(right_solution(powers_of(x, all_exponents(terms)), r), {x.count(), 1})
                             .reshaped(x.shape());
  return op::hypot(leverage, 1) * field_of(call, "normr") / op::sqrt(field_of(call, "df"));
}

void polyval(Call& call) {
  const auto require = [&](std::size_t index, std::string_view rule, auto fits) {
    const Value& value = call[index];
    if (is_text(value) || !has_elements(value) || !is_float(type_of(value)) || !fits(shape_of(value))) {
      fail("call:badArgument", "polyval: {} of single or double, got {}", rule, describe(value));
    }
  };
  require(0, "the coefficients must be a vector",
          [](const Shape& shape) { return shape.is_vector() || shape.count() == 0; });
  require(1, "the points must be an array", [](const Shape&) { return true; });
  Array x = to_array(call[1]);
  const std::int64_t terms = shape_of(call[0]).count();
  if (call.size() == 4) {
    require(3, "the centre and scale must be a pair", [](const Shape& shape) { return shape.count() >= 2; });
    if (terms > 0 && x.count() > 0) x = (x - element_of(call[3], 0)) / element_of(call[3], 1);
  }
  const ElementType precision = real_of(common_float(type_of(call[0]), x.type()));
  // Horner's rule, which fuses into one pass.
  Array y = filled_with(terms == 0 ? 0 : 1, precision, x.shape());
  for (std::int64_t index = 0; index < terms; ++index) {
    const Array coefficient = element_of(call[0], index);
    y = index == 0 ? y * coefficient : y * x + coefficient;
  }
  call.give(y);
  if (call.outputs > 1) call.give(prediction_error(call, x, terms));
}

const Family polynomials_family{
    {"polyfit", 3, 3, polyfit, Reach::method, 3},
    {"polyval", 2, 4, polyval, Reach::method, 2},
};

}  // namespace
}  // namespace gpulab
