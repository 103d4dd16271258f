#include "array/image/warping.hpp"

#include <bit>
#include <cmath>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view pixel_kernels_cuh, resizing_cuh, plane_motion_cuh;
}

namespace {

constexpr DeviceLibrary pixel_kernels_library{&embedded::pixel_kernels_cuh, &numbers_library};
constexpr DeviceLibrary resizing_library{&embedded::resizing_cuh, &pixel_kernels_library};
constexpr DeviceLibrary plane_motion_library{&embedded::plane_motion_cuh, &pixel_kernels_library};

constexpr std::int64_t most_unrolled_taps = 4;
constexpr std::int64_t resized_run = 8;  // as in resizing.cuh

Scalar warp_number(double value) { return Scalar::of(ElementType::float64, value); }

std::int64_t candidate_count(const ResizedAxis& axis) { return std::llround(std::ceil(axis.width)) + 2; }

// An axis as resizing.cuh sees it. With no `axis`, the dimension stays as it is.
struct ResizingTaps {
  ResizingTaps(const ResizedAxis* axis, const Array& source, std::size_t dimension) : input(source) {
    const std::int64_t source_extent = source.shape()[dimension];
    if (axis == nullptr) {
      description = {source_extent, source_extent, 1, 0, 0, 0};
      type = "Unchanged";
      return;
    }
    const std::int64_t count = candidate_count(*axis) - (axis->values ? 0 : 2);
    description = {axis->extent,
                   source_extent,
                   count,
                   std::bit_cast<std::int64_t>(axis->scale),
                   std::bit_cast<std::int64_t>(axis->squeeze),
                   std::bit_cast<std::int64_t>(axis->width)};
    if (axis->values) input = *axis->values;
    const ElementType weight = real_of(float_of(source.type()));
    const std::int64_t unrolled = count <= most_unrolled_taps ? count : 0;
    type = fmt::format("Computed<{}, {}, Kernel({})>", device_type_name(weight), unrolled,
                       static_cast<int>(axis->kernel));
    // A table that few lines share saves nothing, and would outweigh them.
    if (source.count() / source_extent < 32 || source_extent >= std::int64_t{1} << 31) return;
    const ResultType table{weight, {2 * axis->extent, count}};
    const std::string function = fmt::format("tabulate<{}>", type);
    input = record_routine({input}, table, [table, function, numbers = description](Operands& operands) {
      run_kernel(resizing_library, function, threads_over(numbers[0]),
                 {operands.create(0, table.shape.count() * size_of(table.type)), operands.read(0), numbers});
    });
    type = fmt::format("Tabled<{}, {}>", device_type_name(weight), unrolled);
  }

  Array input;
  Extents description;
  std::string type;
};

Array resize_pass(const Array& source, const ResizedAxis* down, const ResizedAxis* across,
                  bool is_down_first) {
  const ResizingTaps rows(down, source, 0);
  const ResizingTaps columns(across, source, 1);
  const Shape shape = source.shape().with(0, rows.description[0]).with(1, columns.description[0]);
  const std::int64_t runs = shape.count() / shape[1] * ((shape[1] + resized_run - 1) / resized_run);
  const std::string function =
      fmt::format("resize<{}, {}, {}, {}, {}>", device_type_name(source.type()),
                  device_type_name(float_of(source.type())), rows.type, columns.type, is_down_first);
  const std::size_t bytes = shape.count() * size_of(source.type());
  return record_routine({source, rows.input, columns.input}, {source.type(), shape},
                        [=, one = rows.description, other = columns.description](Operands& operands) {
                          run_kernel(resizing_library, function, threads_over(runs),
                                     {operands.create(0, bytes), operands.read(0), operands.read(1), one,
                                      operands.read(2), other, runs});
                        });
}

}  // namespace

double kernel_width(PixelKernel kernel) {
  constexpr std::array widths{1.0, 2.0, 4.0, 4.0, 6.0};
  return widths.at(static_cast<std::size_t>(kernel));
}

Array ResizedAxis::distances() const {
  const Array centres = (as_floats(sequence({1, extent})) + 1) / scale + (1 - 1 / scale) / 2;
  const Array positions = op::floor(centres - width / 2) + as_floats(sequence({candidate_count(*this), 1}));
  return (centres - positions) * squeeze;
}

Array resize_planes(const Array& array, const std::array<ResizedAxis, 2>& axes) {
  const auto& [down, across] = axes;
  const bool is_down_first = down.scale <= across.scale;
  // One pass repeats the first dimension's sums for each tap of the second.
  if (std::max(down.width, across.width) <= most_unrolled_taps && !down.values)
    return resize_pass(array, &down, &across, is_down_first);
  if (is_down_first) return resize_pass(resize_pass(array, &down, nullptr, true), nullptr, &across, true);
  return resize_pass(resize_pass(array, nullptr, &across, true), &down, nullptr, true);
}

Array move_planes(const Array& array, const PlaneMotion& motion, PixelKernel kernel, const Array& outside) {
  const Shape shape = array.shape().with(0, motion.extents[0]).with(1, motion.extents[1]);
  const Extents source_extents{array.shape()[0], array.shape()[1]};
  const Extents extents{shape[0], shape[1]};
  const Extents tiles{(shape[0] + 31) / 32, (shape[1] + 31) / 32, shape.count() / shape.stride(2)};
  const LaunchShape launch{{static_cast<unsigned>(tiles[0] * tiles[1] * tiles[2]), 1, 1}, {256, 1, 1}};
  const bool is_narrow = std::max(shape.stride(2), array.shape().stride(2)) < std::int64_t{1} << 30;
  const std::string function =
      fmt::format("move_plane<{}, {}, {}, Kernel({}), {}>", device_type_name(array.type()),
                  device_type_name(float_of(array.type())), is_narrow ? "int32" : "int64",
                  static_cast<int>(kernel), std::lround(kernel_width(kernel)));
  const std::size_t bytes = shape.count() * size_of(array.type());
  // One value that the host knows is an argument, and needs no memory.
  const bool is_listed = outside.constant() == nullptr;
  const Scalar value = is_listed ? Scalar::of(array.type(), 0) : *outside.constant();
  const std::int64_t listed = is_listed ? outside.count() : 0;
  return record_routine({array, is_listed ? outside : array}, {array.type(), shape}, [=](Operands& operands) {
    run_kernel(plane_motion_library, function, launch,
               {operands.create(0, bytes), operands.read(0), operands.read(1), listed, value, tiles, extents,
                source_extents, warp_number(motion.centre[0]), warp_number(motion.centre[1]),
                warp_number(motion.source[0]), warp_number(motion.source[1]), warp_number(motion.cosine),
                warp_number(motion.sine)});
  });
}

}  // namespace gpulab
