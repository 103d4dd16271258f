// movmean. No sum is ever subtracted from another, so NaN, Inf and rounding stay within their windows.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/empty_arrays.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/scan.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

constexpr std::int64_t widest_summed_directly = 24;

struct Windows {
  std::size_t dimension = 0;
  std::int64_t before = 0;
  std::int64_t after = 0;
  std::string_view ends = "shrink";  // or discard, periodic, same, or fill with `padding`
  Value padding = number(0);
  bool omit_nan = false;

  std::int64_t width() const { return before + 1 + after; }
};

void read_ends(const Call& call, const Value& value, Windows& windows) {
  windows.ends = "fill";
  if (!is_text(value) && shape_of(value).is_scalar()) {
    windows.padding = value;
    return;
  }
  for (const std::string_view word : {"shrink", "discard", "periodic", "same", "fill"}) {
    if (!is_option(value, word)) continue;
    windows.ends = word;
    windows.padding = word == "fill" ? Value(missing(ElementType::float64)) : number(0);
    return;
  }
  reject_option(call, value, "'shrink', 'discard', 'fill', 'periodic', 'same' or a number for 'Endpoints'");
}

// The counts of elements before and after the centre. A window may end between two elements.
Extents read_reach(const Call& call) {
  const bool fits = !is_text(call[1]) && has_elements(call[1]) && !is_complex(type_of(call[1])) &&
                    shape_of(call[1]).count() <= 2;
  std::vector<double> sides = fits ? numbers_of(call[1]) : std::vector<double>();
  if (sides.size() == 1) sides = {sides[0] / 2, std::ceil(sides[0] / 2) - 1};
  if (sides.empty() || !(sides[0] >= 0 && sides[1] >= 0)) {
    fail("call:badArgument",
         "movmean: the window must be a positive width, or the counts [before after]; got {}",
         describe(call[1]));
  }
  return whole_numbers(call, row_of({std::floor(sides[0]), std::floor(sides[1])}), "the window");
}

Windows read_windows(const Call& call, const Shape& shape) {
  const Extents reach = read_reach(call);
  Options options(call, 2);
  Windows windows{options.take_dimension().value_or(first_long_dimension(shape)), reach[0], reach[1]};
  while (options.remain()) {
    if (const auto nan = options.take_any({"omitnan", "omitmissing", "includenan", "includemissing"});
        !nan.empty()) {
      windows.omit_nan = nan.starts_with("omit");
    } else if (const Value* ends = options.take_named("Endpoints")) {
      read_ends(call, *ends, windows);
    } else if (const Value* dimension = options.take_named("dim")) {
      windows.dimension = dimension_of(call, *dimension);
    } else if (const auto name = options.take_any({"SamplePoints", "nancond", "outdim"}); !name.empty()) {
      decline(fmt::format("'{}'", name));
    } else {
      options.finish("a dimension, 'omitnan', 'includenan' or 'Endpoints'");
    }
  }
  if (windows.ends == "shrink") {
    windows.before = std::min(windows.before, shape[windows.dimension]);
    windows.after = std::min(windows.after, shape[windows.dimension]);
  }
  return windows;
}

// `length` elements along each line, from the start of the first window.
Array padded(const Array& array, const Windows& windows, std::int64_t length) {
  static constexpr ScalarOp wrap{"movmean", "(a % b + b) % b", Cost::division};
  const std::int64_t own = array.shape()[windows.dimension];
  const Array positions =
      offset_by(subscripts_along(windows.dimension, length), windows.ends == "discard" ? 0 : -windows.before);
  const Array period = int64_constant(own);
  const Array inside = windows.ends == "periodic"
                           ? apply(wrap, ElementType::int64, positions.shape(), {&positions, &period})
                           : clamped(positions, 0, own - 1);
  Array elements = take_along(array, inside, windows.dimension);
  if (windows.ends != "shrink" && windows.ends != "fill") return elements;
  return where(equals(positions, inside), elements, to_array(windows.padding, array.type()));
}

// Window k holds elements k to k + width - 1 of `lines`, whose length is a multiple of the width if it is
// wide.
Array window_sums(const Array& lines, const Windows& windows, const Shape& result) {
  static constexpr ScalarOp starts_block{"movmean", "a % b == 0", Cost::division};
  const std::size_t dimension = windows.dimension;
  const std::int64_t width = windows.width();
  const std::int64_t count = result[dimension];
  const Lines all(lines.shape(), dimension);
  if (width <= widest_summed_directly) {
    Layout layout;
    layout.append({all.inner * count, 1});
    layout.append({all.outer, all.inner * all.length});
    layout.append({width, all.inner});
    return sum(view(lines, layout, {result.count(), width}), 1).reshaped(result);
  }
  // A window is the end of one block of its width, and the beginning of the next.
  const Array blocks = lines.reshaped({all.inner, width, all.length / width * all.outer});
  const Array ends = slice(running_sum(blocks, 1, true).reshaped(lines.shape()), dimension, 0, count);
  const Array beginnings = slice(running_sum(blocks, 1).reshaped(lines.shape()), dimension, width - 1, count);
  const Array positions = subscripts_along(dimension, count);
  const Array period = int64_constant(width);
  return where(apply(starts_block, ElementType::logical, positions.shape(), {&positions, &period}), ends,
               ends + beginnings);
}

Array window_means(const Array& source, Windows windows) {
  const std::int64_t own = source.shape()[windows.dimension];
  const std::int64_t width = windows.width();
  const std::int64_t count = windows.ends == "discard" ? std::max<std::int64_t>(own - width + 1, 0) : own;
  const Shape result = source.shape().with(windows.dimension, count);
  if (result.count() == 0) return missing(source.type(), result);
  if (is_complex(type_of(windows.padding)) && !is_complex(source.type()))
    decline("complex ends for real values");

  const std::int64_t block = width <= widest_summed_directly ? 1 : width;
  const std::int64_t length = (count + width + block - 2) / block * block;
  const bool shrinks = windows.ends == "shrink";
  if (windows.omit_nan) {
    if (shrinks) windows.padding = missing(source.type());
    const Array lines = padded(source, windows, length);
    const Array present = equals(lines, lines);
    const Array terms = where(present, lines, filled(Scalar::of(lines.type(), 0)));
    return window_sums(terms, windows, result) /
           window_sums(convert(present, real_of(lines.type())), windows, result);
  }
  const Array sums = window_sums(padded(source, windows, length), windows, result);
  if (!shrinks) return sums / static_cast<double>(width);
  const Array positions = subscripts_along(windows.dimension, count);
  const auto bound = [&](std::int64_t offset) {
    return one_based(clamped(offset_by(positions, offset), 0, own));
  };
  return sums / (bound(windows.after + 1) - bound(-windows.before));
}

void movmean(Call& call) {
  const Array source = data_argument(call[0]);
  const Windows windows = read_windows(call, source.shape());
  if (octave_release() >= 10 && source.count() == 0) return call.give(source);
  Array means = window_means(convert(source, float_of(source.type())), windows);
  if (!in_octave()) return call.give(means);
  // Octave drops the dimensions of one element, and before its release 8 gives doubles.
  if (octave_release() < 8) means = convert_class(call.name, means, ElementType::float64);
  call.give(squeezed(means));
}

const Family moving_mean_family{{"movmean", 2, any_number, movmean}};

}  // namespace
}  // namespace gpulab
