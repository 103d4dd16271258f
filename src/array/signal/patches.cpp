// The cubic methods: the samples become a table of coefficients, one axis at a time, and one kernel sums
// them.
#include "array/elementwise.hpp"
#include "array/signal/interpolant.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view patches_cuh;
}

namespace {

constexpr DeviceLibrary patches_library{&embedded::patches_cuh, &grid_axis_library};

// Runs a kernel of patches.cuh that makes each line along `dimension` one of `extent` coefficients.
// Real and imaginary parts are lines of their own.
Array transform_lines(const Array& table, const GridAxis& axis, std::size_t dimension, std::int64_t extent,
                      std::string_view kernel, std::string_view rule = "") {
  const ResultType result{table.type(), table.shape().with(dimension, extent)};
  const std::int64_t parts = is_complex(table.type()) ? 2 : 1;
  const std::int64_t stride = table.shape().stride(dimension) * parts;
  const std::int64_t count = axis.count;
  const std::int64_t total = table.shape().with(dimension, count).count() * parts;
  const std::string function = fmt::format("{}<{}, {}{}>", kernel, device_type_name(real_of(table.type())),
                                           device_type_name(axis.queries.type()), rule);
  const bool has_points = axis.points.has_value();
  return record_routine({table, axis.points.value_or(table)}, result, [=](Operands& operands) {
    run_kernel(patches_library, function, threads_over(total),
               {operands.create(0, result.shape.count() * size_of(result.type)), operands.read(0),
                has_points ? operands.read(1) : nullptr, stride, count, total});
  });
}

Array coefficients_along(const Interpolant& interpolant, const Array& table, std::size_t dimension) {
  const GridAxis& axis = interpolant.axes[dimension];
  const Method method = interpolant.method;
  if (method == Method::convolution)
    return transform_lines(table, axis, dimension, axis.count + 2, "add_margins");
  Array pairs = transform_lines(table, axis, dimension, 2 * axis.count, "add_slopes",
                                method == Method::pchip    ? ", Slopes::pchip"
                                : method == Method::makima ? ", Slopes::makima"
                                                           : ", Slopes::spline");
  if (method != Method::spline || interpolant.axes.size() == 1) return pairs;
  return transform_lines(pairs, axis, dimension, axis.count + 2, "to_b_splines");
}

Array coefficients_of(const Interpolant& interpolant) {
  Array table = interpolant.values;
  if (interpolant.method == Method::linear) return table;
  for (std::size_t dimension = 0; dimension < interpolant.axes.size(); ++dimension) {
    table = coefficients_along(interpolant, table, dimension);
  }
  if (interpolant.method != Method::pchip || interpolant.axes.size() == 1) return table;
  // These slopes are not linear in the samples, so the mixed derivative is the mean of both orders.
  const Array other =
      coefficients_along(interpolant, coefficients_along(interpolant, interpolant.values, 1), 0);
  return table * 0.5 + other * 0.5;
}

std::string_view basis_of(const Interpolant& interpolant) {
  if (interpolant.method == Method::linear) return "linear";
  if (interpolant.method == Method::convolution) return "convolution";
  return interpolant.method == Method::spline && interpolant.axes.size() > 1 ? "spline" : "hermite";
}

}  // namespace

Array sum_patches(const Interpolant& interpolant) {
  const Array table = coefficients_of(interpolant);
  const std::size_t rank = interpolant.axes.size();
  std::vector<Array> inputs = {table};
  Extents strides;
  Extents counts;
  Extents query_counts;
  Extents repeats;
  SmallVector<bool> has_points;
  for (const GridAxis& axis : interpolant.axes) {
    inputs.push_back(axis.queries);
    inputs.push_back(axis.points.value_or(table));
    has_points.push_back(axis.points.has_value());
    strides.push_back(table.shape().stride(counts.size()));
    counts.push_back(axis.count);
    query_counts.push_back(axis.queries.count());
    repeats.push_back(interpolant.shape.stride(axis.queries.shape().first_non_singleton()));
  }
  const ResultType result{table.type(), interpolant.shape};
  const std::int64_t total = result.shape.count();
  const std::int64_t page_stride = table.shape().stride(rank);
  const std::int64_t per_page = total / (table.count() / page_stride);
  const std::string function = fmt::format("sum_patches<{}, {}, Basis::{}>", device_type_name(table.type()),
                                           device_type_name(inputs[1].type()), basis_of(interpolant));
  const auto compute = [=](Operands& operands) {
    Extents queries;
    Extents points;
    for (std::size_t axis = 0; axis < rank; ++axis) {
      queries.push_back(reinterpret_cast<std::intptr_t>(operands.read(2 * axis + 1)));
      points.push_back(has_points[axis] ? reinterpret_cast<std::intptr_t>(operands.read(2 * axis + 2)) : 0);
    }
    run_kernel(patches_library, function, threads_over(total),
               {operands.create(0, total * size_of(result.type)), operands.read(0), strides, points, counts,
                queries, query_counts, repeats, per_page, page_stride, total});
  };
  return std::move(record_routine(inputs, {&result, 1}, compute).front());
}

}  // namespace gpulab
