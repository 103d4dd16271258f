// The methods that pick or blend samples are lazy, so they fuse with their queries and their consumers.
#include "array/signal/interpolant.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/slices.hpp"
#include "array/subscript.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

// Blending in more dimensions takes too many nodes for one kernel.
constexpr std::size_t most_fused_axes = 3;

// A member of the device's GridAxis, called on the query `a`.
class AxisFunction {
 public:
  explicit AxisFunction(std::string_view call)
      : stored_text_(fmt::format("grid_axis(a, table, b).{}", call)),
        unit_text_(fmt::format("grid_axis(a, nullptr, b).{}", call)),
        stored_{"interpolate", stored_text_, Cost::division, &grid_axis_library},
        unit_{"interpolate", unit_text_, Cost::cheap, &grid_axis_library} {}

  Array operator()(const GridAxis& axis, ElementType type, const Array& cell = int64_constant(0)) const {
    const Array count = int64_constant(axis.count);
    const Shape& shape = axis.queries.shape();
    return axis.points ? apply_with_table(stored_, type, shape, *axis.points, {&axis.queries, &count, &cell})
                       : apply(unit_, type, shape, {&axis.queries, &count, &cell});
  }

 private:
  std::string stored_text_, unit_text_;
  ScalarOp stored_, unit_;
};

// The position of an element of the values, from its subscripts.
Array position_of(const Interpolant& interpolant, const std::vector<Array>& subscripts) {
  static constexpr ScalarOp advance{"interpolate", "a + b * c"};
  Array position = subscripts[0];
  std::int64_t stride = interpolant.axes[0].count;
  const auto add = [&](const Array& subscript) {
    const Array pitch = int64_constant(stride);
    position =
        apply(advance, ElementType::int64, expanded_shape("interpolate", position.shape(), subscript.shape()),
              {&position, &subscript, &pitch});
  };
  for (std::size_t axis = 1; axis < subscripts.size(); stride *= interpolant.axes[axis++].count)
    add(subscripts[axis]);
  if (stride < interpolant.values.count()) add(subscripts_along(1, interpolant.values.count() / stride));
  return position;
}

Array pick_samples(const Interpolant& interpolant) {
  static const AxisFunction by_midpoint("by_midpoint(a)");
  static const AxisFunction by_distance("by_distance(a)");
  static const AxisFunction previous("previous(a)");
  static const AxisFunction next("next(a)");
  static const AxisFunction nearest_in_order("nearest_in_order(a)");
  static const AxisFunction previous_in_order("previous_in_order(a)");
  static const AxisFunction next_in_order("next_in_order(a)");
  const bool in_order = in_octave();
  const AxisFunction& pick =
      interpolant.axes.size() > 1              ? by_distance
      : interpolant.method == Method::previous ? (in_order ? previous_in_order : previous)
      : interpolant.method == Method::next     ? (in_order ? next_in_order : next)
                                               : (in_order ? nearest_in_order : by_midpoint);
  std::vector<Array> subscripts;
  subscripts.reserve(interpolant.axes.size());
  for (const GridAxis& axis : interpolant.axes) subscripts.push_back(pick(axis, ElementType::int64));
  return take(interpolant.values, position_of(interpolant, subscripts));
}

// The blend of two neighbours in the table, and that of two values.
struct Blends {
  explicit Blends(bool by_weights)
      : neighbours_text(fmt::format(
            "blend<{}>(static_cast<const R*>(table)[a + b], static_cast<const R*>(table)[a + b + 1], c)",
            by_weights)),
        pair_text(fmt::format("blend<{}>(a, b, c)", by_weights)) {}

  std::string neighbours_text, pair_text;
  ScalarOp neighbours{"interpolate", neighbours_text, Cost::division, &grid_axis_library};
  ScalarOp pair{"interpolate", pair_text, Cost::division, &grid_axis_library};
};

// Blends along `axis` and all before it, in the cells that start `offset` past `corner`.
Array blend_along(const Interpolant& interpolant, std::span<const Array> fractions, const Array& corner,
                  std::size_t axis, std::int64_t offset) {
  static const Blends by_slope(false);
  static const Blends by_weights(true);
  const Blends& blends = interpolant.by_weights ? by_weights : by_slope;
  const Array& values = interpolant.values;
  if (axis == 0) {
    const Array shift = int64_constant(offset);
    return apply_with_table(blends.neighbours, values.type(), corner.shape(), values,
                            {&corner, &shift, fractions.data()});
  }
  const Array first = blend_along(interpolant, fractions, corner, axis - 1, offset);
  const Array second =
      blend_along(interpolant, fractions, corner, axis - 1, offset + values.shape().stride(axis));
  return apply(blends.pair, values.type(), corner.shape(), {&first, &second, &fractions[axis]});
}

Array blend_samples(const Interpolant& interpolant) {
  static const AxisFunction cell("wide_cell(a)");
  static const AxisFunction fraction("fraction(a, c)");
  std::vector<Array> cells;
  std::vector<Array> fractions;
  for (const GridAxis& axis : interpolant.axes) {
    cells.push_back(cell(axis, ElementType::int64));
    fractions.push_back(fraction(axis, axis.queries.type(), cells.back()));
  }
  return blend_along(interpolant, fractions, position_of(interpolant, cells), cells.size() - 1, 0);
}

}  // namespace

Array interpolate(const Interpolant& interpolant) {
  static const AxisFunction excludes("excludes(a)");
  static const AxisFunction lacks("lacks(a)");
  const auto& [method, values, axes, shape, outside, by_weights] = interpolant;
  if (shape.count() == 0) return filled(Scalar::of(values.type(), 0), shape);
  const bool picks = method < Method::linear;
  const bool blends = method == Method::linear && axes.size() <= most_fused_axes;
  Array result = picks    ? pick_samples(interpolant)
                 : blends ? blend_samples(interpolant)
                          : sum_patches(interpolant);
  // Octave picks a sample even for a query that is NaN.
  const bool lacks_sample = picks && !in_octave();
  if (!outside) {
    return lacks_sample ? where(op::isnan(axes[0].queries), missing_value(values.type()), result) : result;
  }
  // To the host's interp1, a query that is NaN lies outside. Elsewhere its result is NaN by itself.
  const AxisFunction& test = lacks_sample || axes.size() == 1 ? lacks : excludes;
  Array is_outside = test(axes[0], ElementType::logical);
  for (const GridAxis& axis : std::span(axes).subspan(1))
    is_outside = is_outside | test(axis, ElementType::logical);
  return where(is_outside, *outside, result);
}

Array missing_value(ElementType type) {
  static constexpr std::array<std::uint32_t, 2> singles = {0x7FC207A2, 0x7FC207A2};
  static constexpr std::array<std::uint64_t, 2> doubles = {0x7FF840F440000000, 0x7FF840F440000000};
  if (!is_float(type)) return filled(Scalar::of(type, 0));
  return filled(is_single(type) ? Scalar(type, singles.data()) : Scalar(type, doubles.data()));
}

Array guarded(const Array& array, const Array& faulty, std::string_view function, std::string_view message) {
  static auto* guards = new std::map<std::pair<std::string_view, std::string_view>, ScalarOp>;
  const ScalarOp guard{function, "a", Cost::cheap, nullptr, {"b", "call:badArgument", message}};
  const ScalarOp& lasting = guards->try_emplace({function, message}, guard).first->second;
  return apply(lasting, array.type(), array.shape(), {&array, &faulty});
}

}  // namespace gpulab
