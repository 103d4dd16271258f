#include "builtins/signal/grid_points.hpp"

#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/primitives.hpp"
#include "array/slices.hpp"

namespace gpulab {
namespace {

constexpr std::string_view disorder = "the grid's points must be distinct and in order, with no NaN";

Array guarded_steps(const Call& call, const Array& points, Method method) {
  static constexpr ScalarOp disordered{"interpolate", "grid_axis(c, table, b).is_disordered(a)", Cost::cheap,
                                       &grid_axis_library};
  static constexpr ScalarOp uneven{"interpolate", "grid_axis(c, table, b).is_uneven(a)", Cost::division,
                                   &grid_axis_library};
  const bool needs_even = method == Method::convolution;
  const Array positions = sequence(points.shape());
  const Array count = filled(Scalar::of(ElementType::int64, static_cast<double>(points.count())));
  const Array prototype = filled(Scalar::of(points.type(), 0));
  const Array faulty = apply_with_table(needs_even ? uneven : disordered, ElementType::logical,
                                        points.shape(), points, {&positions, &count, &prototype});
  return guarded(
      points, faulty, call.name,
      needs_even ? "cubic convolution needs evenly spaced points. For others use 'spline'" : disorder);
}

}  // namespace

GridPoints::GridPoints(const Value& value, std::int64_t count, std::int64_t stride)
    : rounding_(is_single(type_of(value)) ? 0x1p-21 : 0x1p-50) {
  if (const auto* array = std::get_if<Array>(&value)) {
    const Array column = array->reshaped({array->count(), 1});
    unknown_ = count == array->count() ? column : slice(column, 0, 0, count, stride);
  } else if (const auto* grid = std::get_if<HostArray>(&value)) {
    const auto* bytes = static_cast<const std::byte*>(grid->elements);
    for (std::int64_t index = 0; index < count; ++index) {
      known_.push_back(Scalar(grid->type, bytes + index * stride * size_of(grid->type)).real());
    }
  } else {
    known_ = numbers_of(value);
  }
}

bool GridPoints::is_known_monotonic() const {
  const auto is_out_of_order = [&](double a, double b) {
    return known_[0] < known_[1] ? !(a < b) : !(a > b);
  };
  return !unknown_ && std::ranges::adjacent_find(known_, is_out_of_order) == known_.end();
}

bool GridPoints::is_known_uneven() const {
  if (unknown_) return false;
  const double step = (known_.back() - known_[0]) / static_cast<double>(known_.size() - 1);
  const double allowed = (std::abs(known_[0]) + std::abs(known_.back())) * rounding_ + std::abs(step) / 65536;
  double index = 0;
  return std::ranges::any_of(
      known_, [&](double point) { return std::abs(point - known_[0] - index++ * step) > allowed; });
}

Array GridPoints::on_device(ElementType precision) const {
  return convert(unknown_ ? *unknown_ : upload(ElementType::float64, {std::ssize(known_), 1}, known_.data()),
                 precision);
}

std::optional<Array> GridPoints::checked(const Call& call, Method method, ElementType precision) const {
  if (unknown_) return convert(guarded_steps(call, *unknown_, method), precision);
  if (!is_known_monotonic()) fail("call:badArgument", "{}: {}", call.name, disorder);
  double expected = 0;
  if (std::ranges::all_of(known_, [&](double point) { return point == ++expected; })) return std::nullopt;
  return on_device(precision);
}

Array GridPoints::sorted_with(Array& values, const Call& call, Method method, ElementType precision) const {
  static constexpr ScalarOp rearrange{"interp1", "static_cast<const R*>(table)[a + b * c]"};
  const Array given = on_device(unknown_ ? unknown_->type() : ElementType::float64);
  const std::int64_t count = given.count();
  // Points that only fall keep their order, so that each side of a jump keeps its value.
  const Array falls = all(slice(given, 0, 1, count - 1) <= slice(given, 0, 0, count - 1), 0);
  const Array order = sort_with_order(where(falls, -given, given)).order;
  const Array columns = subscripts_along(1, values.count() / count);
  const Array height = filled(Scalar(ElementType::int64, &count));
  values = apply_with_table(rearrange, values.type(), values.shape(), values, {&order, &columns, &height});
  const Array points = take(given, order);
  const bool allows_jumps = method == Method::linear || method == Method::nearest;
  return convert(allows_jumps ? guarded(points, op::isnan(points), call.name,
                                        "a point cannot be NaN. Leave those samples out")
                              : guarded_steps(call, points, method),
                 precision);
}

}  // namespace gpulab
