#include "array/fft.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/realness.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "array/symmetry.hpp"
#include "runtime/assignment.hpp"
#include "runtime/routine.hpp"

namespace gpulab {
namespace {

// Past this, cuFFT takes real input only for some lengths.
constexpr std::int64_t most_real_elements = std::int64_t{1} << 31;

// A page this large keeps the device busy by itself.
constexpr std::int64_t large_page = std::int64_t{1} << 19;

FftLayout dense_layout(const Array& array, std::span<const std::int64_t> lengths) {
  FftLayout layout{array.type(), static_cast<int>(lengths.size())};
  std::ranges::copy(lengths, layout.lengths.begin());
  layout.distance = layout.lengths[0] * layout.lengths[1] * layout.lengths[2];
  layout.batch = array.count() / layout.distance;
  return layout;
}

// `layout` describes each of `pages` equal parts of the array.
Array transform(const Array& array, const FftLayout& layout, FftDirection direction, std::int64_t pages = 1) {
  const std::size_t page_bytes = array.bytes() / pages;
  return record_routine(
      {array}, {array.type(), array.shape()}, [=, overwritten = std::int64_t{0}](Operands& operands) mutable {
        const auto* input = static_cast<const std::byte*>(operands.read(0));
        auto* output = static_cast<std::byte*>(operands.reuse(0, 0));
        // Each page may want a workspace. A second try must not transform again what the first overwrote.
        for (std::int64_t page = overwritten; page < pages; ++page) {
          numerics::fft(layout, direction, input + page * page_bytes, output + page * page_bytes);
          if (output == input) ++overwritten;
        }
      });
}

// Transforms up to three dimensions that are neighbours in memory, the fastest of which has `stride`.
Array transform_run(const Array& array, std::span<const std::int64_t> lengths, std::int64_t stride,
                    FftDirection direction) {
  FftLayout layout = dense_layout(array, lengths);
  if (stride == 1) return transform(array, layout, direction);
  const std::int64_t points = layout.distance;
  const std::int64_t pages = layout.batch / stride;
  if (pages == 1 || stride * points >= large_page) {
    layout.stride = layout.batch = stride;
    layout.distance = 1;
    return transform(array, layout, direction, pages);
  }
  // A batch has only one spacing, so a run in the middle is moved to the front and back again.
  const Array moved = permute(array.reshaped({stride, points, pages}), {1, 0, 2});
  return permute(transform(moved, layout, direction), {1, 0, 2}).reshaped(array.shape());
}

// Half of a real array's spectrum is computed and stored. Its readers find the rest by symmetry.
Array transform_real(const Array& array, const Extents& lengths, FftDirection direction) {
  // 1 in the stored half and -1 in the other. A frequency that is its own opposite leaves it to the next
  // dimension, so that the spectrum is exactly symmetric.
  static constexpr ScalarOp half_of{"fft", "c != 0 || a == 0 ? c : (2 * a < b) - (2 * a > b)"};
  static constexpr ScalarOp fold{"fft", "c < 0 && a > 0 ? b - a : a"};
  static constexpr ScalarOp advance{"fft", "a + b * c"};
  static constexpr ScalarOp fetch{"fft",
                                  "R(static_cast<const R*>(table)[a].re, b == 0 ? 0 : (b < 0 != c ? -1 : 1) "
                                  "* static_cast<const R*>(table)[a].im)"};

  const FftLayout layout = dense_layout(array, {lengths.data(), lengths.size()});
  std::int64_t stride = lengths[0] / 2 + 1;
  const ResultType half{complex_of(array.type()), {stride, array.count() / lengths[0]}};
  const Array spectrum = record_routine({array}, half, [=](Operands& operands) {
    numerics::fft(layout, FftDirection::forward, operands.read(0),
                  operands.create(0, half.shape.count() * size_of(half.type)));
  });

  // Every operand has the whole shape, so that no part of the arithmetic is ever worth storing apart.
  Extents extents = lengths;
  extents.push_back(layout.batch);
  const Shape shape(extents);
  const auto subscripts = [&](std::size_t dimension) {
    return expand(subscripts_along(dimension, shape[dimension]), shape);
  };
  const auto combine = [&](const ScalarOp& op, const Array& a, const Array& b, const Array& c) {
    return apply(op, ElementType::int64, shape, {&a, &b, &c});
  };
  std::vector<Array> frequencies;
  Array side = filled(Scalar::of(ElementType::int32, 0));
  for (std::size_t dimension = 0; dimension < lengths.size(); ++dimension) {
    const Array length = int64_constant(lengths[dimension]);
    side = apply(half_of, side.type(), shape,
                 {&frequencies.emplace_back(subscripts(dimension)), &length, &side});
  }
  const auto folded = [&](std::size_t dimension) {
    if (dimension >= lengths.size()) return subscripts(dimension);
    return combine(fold, frequencies[dimension], int64_constant(shape[dimension]), side);
  };
  Array positions = folded(0);
  for (std::size_t dimension = 1; dimension < shape.rank(); stride *= shape[dimension++])
    positions = combine(advance, positions, folded(dimension), int64_constant(stride));
  const Array is_inverse = filled_with(direction == FftDirection::inverse ? 1 : 0, ElementType::logical);
  return apply_with_table(fetch, half.type, shape, spectrum, {&positions, &side, &is_inverse})
      .reshaped(array.shape());
}

// The reciprocal of a power of two is exact, and multiplying is several times quicker.
Array divided(const Array& array, std::int64_t points) {
  static constexpr ScalarOp quotient{"ifft", "R(a.re / b, a.im / b)", Cost::division};
  static constexpr ScalarOp product{"ifft", "R(a.re * b, a.im * b)"};
  const bool is_binary = std::has_single_bit(static_cast<std::uint64_t>(points));
  const auto count = static_cast<double>(points);
  const Array factor = filled(Scalar::of(real_of(array.type()), is_binary ? 1 / count : count));
  return apply(is_binary ? product : quotient, array.type(), array.shape(), {&array, &factor});
}

Array transform_complex(Array array, const Spectral& dimensions, FftDirection direction) {
  const Extents& lengths = dimensions.lengths;
  std::int64_t stride = dimensions.stride;
  for (std::size_t first = 0; first < lengths.size(); first += 3) {
    const std::span<const std::int64_t> run(&lengths[first],
                                            std::min<std::size_t>(3, lengths.size() - first));
    array = transform_run(array, run, stride, direction);
    stride = std::accumulate(run.begin(), run.end(), stride, std::multiplies{});
  }
  return array;
}

}  // namespace

Array transform_along(const Array& array, const SmallVector<std::size_t>& dimensions, FftDirection direction,
                      bool may_be_real_data) {
  const Shape& shape = array.shape();
  Spectral spectral{shape.stride(dimensions[0]), {}};
  for (const std::size_t dimension : dimensions) {
    if (shape[dimension] > 1) spectral.lengths.push_back(shape[dimension]);
  }
  const ElementType type = complex_of(array.type());
  if (spectral.lengths.empty() || shape.count() == 0) return copy_of(convert(array, type), shape);
  const bool takes_real = array.type() != type && spectral.stride == 1 && spectral.lengths.size() <= 3 &&
                          shape.count() < most_real_elements;
  const Array input = takes_real ? array : convert(array, type);
  const auto transformed = [&] {
    return takes_real ? transform_real(input, spectral.lengths, direction)
                      : transform_complex(input, spectral, direction);
  };
  // Each question is recorded before the transform, which can then still overwrite its input.
  if (direction == FftDirection::inverse) {
    const Array is_symmetric = !lacks_symmetry(input, spectral);
    const std::int64_t points = shape.stride(dimensions.back() + 1) / spectral.stride;
    return real_if(is_symmetric, divided(transformed(), points));
  }
  if (takes_real || (array.type() == type && !may_be_real_data)) return transformed();
  const Array is_complex_data =
      array.type() == type ? has_imaginary_parts(input) : filled_with(0, ElementType::logical);
  return symmetric_unless(is_complex_data, transformed(), spectral);
}

Array resized(const Array& array, const Shape& shape) {
  if (array.shape() == shape) return array;
  Layout from;
  Layout to;
  for (std::size_t dimension = 0; dimension < std::max(shape.rank(), array.shape().rank()); ++dimension) {
    const std::int64_t kept = std::min(shape[dimension], array.shape()[dimension]);
    from.append({kept, array.shape().stride(dimension)});
    to.append({kept, shape.stride(dimension)});
  }
  const Array zeros = filled(Scalar::of(array.type(), 0), shape);
  return to.count() == 0 ? zeros : assign(zeros, to, view(array, from, {from.count(), 1}));
}

Array first_half_doubled(const Array& array, std::size_t dimension) {
  static constexpr ScalarOp weigh{"ifft",
                                  "b == 0 || 2 * b == c ? a : 2 * b < c ? R(2 * a.re, 2 * a.im) : R(0)"};
  const std::int64_t length = array.shape()[dimension];
  const Array positions = sequence(Shape{1, 1}.with(dimension, length));
  const Array limit = filled(Scalar(ElementType::int64, &length));
  return apply(weigh, array.type(), array.shape(), {&array, &positions, &limit});
}

}  // namespace gpulab
