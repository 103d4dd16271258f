// Evenly spaced points, grids of them, and the conversion between a grid's subscripts and its indices.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "array/slices.hpp"
#include "array/subscript.hpp"
#include "builtins/arguments.hpp"
#include "core/dialect.hpp"
#include "core/limits.hpp"

namespace gpulab {
namespace {

std::int64_t point_count(const Call& call, std::int64_t otherwise) {
  if (call.size() < 3) return otherwise;
  if (is_placeholder(call[2])) return 1;
  const double count = real_scalar(call[2]).value_or(NAN);
  if (!(count < static_cast<double>(max_elements))) reject_option(call, call[2], "a number of points");
  return static_cast<std::int64_t>(std::max(count, 0.0));
}

// A row for each pair of ends.
Array evenly_spaced(const Call& call, const Value& from, const Value& to, std::int64_t count) {
  static constexpr ScalarOp point{"linspace", "special_point(a, b, c, d)", Cost::division, &special_library};
  static constexpr ScalarOp finite_point{
      "linspace", "c > 0 && c < d && a != -b && isinf(b - a) ? R(0) * (b - a) : special_point(a, b, c, d)",
      Cost::division, &special_library};
  const ElementType type = container_type(call.name, float_of(type_of(from)), float_of(type_of(to)));
  const auto as_column = [&](const Value& end) {
    if (!shape_of(end).is_vector()) reject_option(call, end, "scalars or vectors as the ends");
    return to_array(end, type).reshaped({shape_of(end).count(), 1});
  };
  const Array first = as_column(from);
  const Array last = as_column(to);
  const Array positions = subscripts_along(1, count);
  const Array steps = int64_constant(count - 1);
  const Shape shape = expanded_shape(call.name, first.shape(), last.shape()).with(1, count);
  // From Octave 9, the points within an infinite span are NaN.
  const bool needs_finite_span = octave_release() >= 9 && !is_complex(type);
  return apply(needs_finite_span ? finite_point : point, type, shape, {&first, &last, &positions, &steps});
}

void linspace(Call& call) { call.give(evenly_spaced(call, call[0], call[1], point_count(call, 100))); }

void logspace(Call& call) {
  for (const Value& value : call.arguments) {
    if (!shape_of(value).is_scalar()) reject_option(call, value, "scalars");
  }
  // The language makes pi mean the end itself, and not its exponent.
  const Array given = to_array(call[1], float_of(type_of(call[1])));
  const Array last = where(equals(given, std::numbers::pi),
                           filled(Scalar::of(given.type(), std::log10(std::numbers::pi))), given);
  call.give(op::power(10, evenly_spaced(call, call[0], last, point_count(call, 50))));
}

void grid(Call& call) {
  const bool mesh = call.name == "meshgrid";
  const auto outputs = static_cast<std::size_t>(call.outputs);
  // Octave's meshgrid takes the second vector for a third that is left out.
  const bool repeats_last = call.size() == 1 || (mesh && in_octave());
  const std::size_t rank =
      repeats_last ? std::max<std::size_t>({call.size(), outputs, mesh ? 2U : 1U}) : call.size();
  if (outputs > rank)
    fail("call:outputCount", "{}: {} vectors cannot give {} grids", call.name, rank, outputs);
  const auto dimension_for = [&](std::size_t axis) { return mesh && axis < 2 ? 1 - axis : axis; };
  const auto points = [&](std::size_t axis) -> const Value& { return call[std::min(axis, call.size() - 1)]; };
  Extents extents(rank);
  for (std::size_t axis = 0; axis < rank; ++axis)
    extents[dimension_for(axis)] = shape_of(points(axis)).count();
  const Shape shape(std::move(extents));
  for (std::size_t axis = 0; axis < outputs; ++axis) {
    const Array line = to_array(points(axis));
    call.give(
        view(line, Layout::expansion(Shape{1, 1}.with(dimension_for(axis), line.count()), shape), shape));
  }
}

Shape read_size(const Call& call) {
  const Extents extents = whole_numbers(call, call[0], "a size");
  if (extents.empty() || *std::ranges::min_element(extents) < 0)
    reject_option(call, call[0], "a vector of sizes");
  return Shape(extents);
}

constexpr Check within_size{"!(a >= 1 && a <= b && floor(a) == a)", "index:outOfRange",
                            "a subscript is out of range, or is not a positive whole number"};

// Zero-based, as doubles. `checked` is of a subscript and its limit.
Array read_positions(const Call& call, const ScalarOp& checked, const Value& value, std::int64_t extent) {
  if (is_complex(type_of(value))) reject_option(call, value, "real subscripts");
  const Array subscripts = to_array(value, ElementType::float64);
  const Array limit = to_array(whole(extent));
  return apply(checked, ElementType::float64, subscripts.shape(), {&subscripts, &limit});
}

void sub2ind(Call& call) {
  static constexpr ScalarOp checked{"sub2ind", "a - 1", Cost::cheap, nullptr, within_size};
  const Extents extents = extents_seen(read_size(call), call.size() - 1);
  Array indices = to_array(number(1));
  double stride = 1;
  for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
    const Array positions = read_positions(call, checked, call[dimension + 1], extents[dimension]);
    if (indices.count() != 1 && positions.count() != 1 && positions.shape() != indices.shape()) {
      fail("size:mismatch", "sub2ind: the subscripts must have one size, got {} and {}",
           to_string(indices.shape()), to_string(positions.shape()));
    }
    indices = indices + positions * stride;
    stride *= static_cast<double>(extents[dimension]);
  }
  call.give(std::move(indices));
}

void ind2sub(Call& call) {
  static constexpr ScalarOp checked{"ind2sub", "a - 1", Cost::cheap, nullptr, within_size};
  const Shape shape = read_size(call);
  Array rest = read_positions(call, checked, call[1], shape.count());
  for (int dimension = 0; dimension + 1 < call.outputs; ++dimension) {
    const auto extent = static_cast<double>(shape[dimension]);
    const Array above = op::floor(rest / extent);
    call.give(rest - above * extent + 1);
    rest = above;
  }
  call.give(rest + 1);
}

const Family grids_family{
    {"linspace", 2, 3, linspace},
    {"logspace", 2, 3, logspace},
    {"meshgrid", 1, 3, grid, Reach::method, 3},
    {"ndgrid", 1, max_dimensions, grid, Reach::method, max_dimensions},
    {"sub2ind", 2, max_dimensions, sub2ind},
    {"ind2sub", 2, 2, ind2sub, Reach::method, max_dimensions},
};

}  // namespace
}  // namespace gpulab
