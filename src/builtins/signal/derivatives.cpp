// gradient, which fuses into its consumers, and del2.
#include <bit>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/signal/convolution.hpp"
#include "core/dialect.hpp"
#include "core/limits.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view laplacian_cuh;
}

namespace {

constexpr DeviceLibrary laplacian_library{&embedded::laplacian_cuh, &numbers_library};

// Spacings and results come in the order x, y, z, where x runs along a row. It runs along a column
// vector too, except where del2 is given both spacings.
std::size_t dimension_at(const Call& call, const Shape& shape, std::size_t position) {
  const bool runs_down = shape.is_vector() && shape[0] > 1 && (call.name == "gradient" || call.size() < 3);
  return position < 2 && !runs_down ? 1 - position : position;
}

Array read_field(const Call& call) {
  if (is_text(call[0])) decline("the name of a function");
  for (const Value& argument : call.arguments) {
    if (is_integer(type_of(argument))) decline("an integer class");
  }
  const bool keeps_class = call.name == "gradient" && in_octave();
  Array field = in_precision(call[0], precision_of(call.arguments.first(keeps_class ? 1 : call.size())));
  if (call.size() - 1 > field.shape().rank()) {
    fail("call:badArgument", "{}: takes at most {} spacings for a {} array, got {}", call.name,
         field.shape().rank(), to_string(field.shape()), call.size() - 1);
  }
  return field;
}

// A step, or the coordinates of the points. One step serves every dimension.
Array read_spacing(const Call& call, const Array& field, std::size_t position) {
  const bool is_shared = call.size() == 2 && shape_of(call[1]).is_scalar();
  const Value spacing = is_shared ? call[1] : position + 1 < call.size() ? call[position + 1] : number(1);
  const Shape shape = shape_of(spacing);
  const std::int64_t count = field.shape()[dimension_at(call, field.shape(), position)];
  if (!shape.is_scalar() && (shape.count() != count || shape[shape.first_non_singleton()] != count)) {
    fail("size:mismatch", "{}: spacing {} must be a scalar or a vector of length {}, got {}", call.name,
         position + 1, count, to_string(shape));
  }
  if (is_complex(type_of(spacing))) decline("a complex spacing");
  // Coordinates keep their precision until they have been subtracted.
  return to_array(spacing, shape.is_scalar() ? real_of(field.type()) : precision_of({&spacing, 1}));
}

// The next element along `dimension` less the one before; at either end, the element itself stands in.
Array central_difference(const Array& array, std::size_t dimension) {
  static constexpr ScalarOp reach{"gradient", "a + 1 < b ? c : 0"};
  static constexpr ScalarOp difference{
      "gradient", "static_cast<const R*>(table)[a + b] - static_cast<const R*>(table)[a - c]", Cost::cheap,
      &numbers_library};
  static constexpr ScalarOp back{"gradient", "a > 0 ? b : 0"};
  const Shape& shape = array.shape();
  const std::int64_t extent = shape[dimension];
  const std::int64_t distance = shape.stride(dimension);
  const Array count = filled(Scalar(ElementType::int64, &extent));
  const Array stride = filled(Scalar(ElementType::int64, &distance));
  const Array subscripts = subscripts_along(dimension, extent);
  const Array positions = sequence(shape);
  const Array ahead = apply(reach, ElementType::int64, subscripts.shape(), {&subscripts, &count, &stride});
  const Array behind = apply(back, ElementType::int64, subscripts.shape(), {&subscripts, &stride});
  return apply_with_table(difference, array.type(), shape, array, {&positions, &ahead, &behind});
}

Array slope_along(const Array& field, std::size_t dimension, const Array& spacing) {
  static constexpr ScalarOp span{"gradient", "a > 0 && a + 1 < b ? 2 * c : c"};
  const std::int64_t extent = field.shape()[dimension];
  if (extent < 2 || field.count() == 0) return filled(Scalar::of(field.type(), 0), field.shape());
  const Array subscripts = subscripts_along(dimension, extent);
  const Array count = filled(Scalar(ElementType::int64, &extent));
  const Array distances =
      spacing.count() == 1 ? apply(span, spacing.type(), subscripts.shape(), {&subscripts, &count, &spacing})
                           : central_difference(spacing.reshaped(subscripts.shape()), dimension);
  return central_difference(field, dimension) / convert(distances, real_of(field.type()));
}

void gradient(Call& call) {
  const Array field = read_field(call);
  const std::size_t rank = field.shape().rank();
  const auto outputs = static_cast<std::size_t>(call.outputs);
  if (outputs > rank) {
    fail("call:badArgument", "gradient: gives at most {} results for a {} array, not {}", rank,
         to_string(field.shape()), outputs);
  }
  const bool is_short =
      call.size() == 2 ? outputs > 1 && !shape_of(call[1]).is_scalar() : call.size() <= rank;
  if (call.size() > 1 && is_short) {
    fail("call:badArgument", "gradient: needs one step, or a spacing for each of the {} dimensions", rank);
  }
  for (std::size_t position = 0; position < outputs; ++position) {
    const Array slope =
        slope_along(field, dimension_at(call, field.shape(), position), read_spacing(call, field, position));
    // Octave takes a column as a row, and turns only the first result back.
    const bool is_row = position > 0 && field.shape().is_vector() && in_octave();
    call.give(is_row ? slope.reshaped({1, slope.count()}) : slope);
  }
}

void del2(Call& call) {
  const Array field = read_field(call);
  const Shape& shape = field.shape();
  std::vector<Array> inputs = {field};
  Extents width_inputs(shape.rank(), 0);
  Extents width_bits(shape.rank(), 0);
  for (std::size_t position = 0; position < shape.rank(); ++position) {
    const std::size_t dimension = dimension_at(call, shape, position);
    const std::int64_t cells = shape[dimension] - 1;
    const Array spacing = read_spacing(call, field, position);
    if (cells < 2) continue;
    if (spacing.count() == 1 && spacing.constant() != nullptr) {
      width_bits[dimension] = std::bit_cast<std::int64_t>(spacing.constant()->real());
      continue;
    }
    const Array points = spacing.reshaped({spacing.count(), 1});
    width_inputs[dimension] = std::ssize(inputs);
    inputs.push_back(to_array(points.count() == 1 ? expand(points, {cells, 1})
                                                  : slice(points, 0, 1, cells) - slice(points, 0, 0, cells),
                              real_of(field.type())));
  }
  const ElementType doubles = is_complex(field.type()) ? ElementType::complex128 : ElementType::float64;
  const ResultType result{in_octave() ? doubles : field.type(), shape};
  if (shape.count() == 0) return call.give(convert(field, result.type));
  const std::string function =
      fmt::format("laplacian<{}, {}, {}>", device_type_name(field.type()), device_type_name(result.type),
                  shape.count() < std::int64_t{1} << 29 ? "int32" : "int64");
  const auto compute = [=](Operands& operands) {
    Extents widths = width_inputs;
    for (std::int64_t& input : widths)
      input = input > 0 ? reinterpret_cast<std::intptr_t>(operands.read(input)) : 0;
    run_kernel(laplacian_library, function, threads_over(shape.count()),
               {operands.create(0, shape.count() * size_of(result.type)), operands.read(0), shape.extents(),
                widths, width_bits, shape.count()});
  };
  call.give(std::move(record_routine(inputs, {&result, 1}, compute).front()));
}

const Family derivatives_family{
    {"gradient", 1, any_number, gradient, Reach::method, max_dimensions},
    {"del2", 1, any_number, del2},
};

}  // namespace
}  // namespace gpulab
