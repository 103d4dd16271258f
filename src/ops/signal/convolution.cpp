#include "ops/signal/convolution.hpp"

#include <algorithm>

#include "graph/step.hpp"
#include "graph/written_kernel.hpp"
#include "ops/arguments.hpp"
#include "ops/compose.hpp"
#include "ops/libraries.hpp"
#include "ops/realness.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view convolution_cuh;
}

namespace {

constexpr DeviceLibrary convolution_library{&embedded::convolution_cuh, &numbers_library};

// The dimensions that a kernel sees. Neighbours that the taps do not extend along count as one.
struct Dimensions {
  Dimensions(const Shape& signal_shape, const Shape& tap_shape, const Shape& shape, const Extents& first) {
    bool follows_batch = false;
    for (std::size_t k = 0; k < std::max({signal_shape.rank(), tap_shape.rank(), shape.rank(), first.size()});
         ++k) {
      const std::int64_t offset = k < first.size() ? first[k] : 0;
      const bool is_batch = tap_shape[k] == 1 && offset == 0 && shape[k] == signal_shape[k];
      if (is_batch && shape[k] == 1) continue;
      if (!is_batch || !follows_batch) add(tap_shape[k], offset);
      result.back() *= shape[k];
      signal.back() *= signal_shape[k];
      follows_batch = is_batch;
    }
    if (result.empty()) add(1, 0);
  }

  void add(std::int64_t tap_count, std::int64_t offset) {
    result.push_back(1);
    signal.push_back(1);
    taps.push_back(tap_count);
    start.push_back(offset);
  }

  // Runs across the columns keep a warp's loads side by side, so those are preferred.
  std::size_t run_axis() const {
    const auto overlap = [&](std::size_t k) { return std::min(taps[k], signal[k]); };
    const auto merit = [&](std::size_t k) { return (overlap(k) - 1) * (k > 0 && result[0] >= 8 ? 4 : 1); };
    std::size_t best = 0;
    for (std::size_t k = 1; k < result.size(); ++k) best = merit(k) > merit(best) ? k : best;
    return best;
  }

  Extents result, signal, taps, start;
};

enum class Part : std::uint8_t { full, same, valid };

Part read_part(const Call& call, std::size_t position, Part otherwise = Part::full) {
  if (call.size() <= position) return otherwise;
  if (is_option(call[position], "full")) return Part::full;
  if (is_option(call[position], "same")) return Part::same;
  if (is_option(call[position], "valid")) return Part::valid;
  reject_option(call, call[position], "'full', 'same' or 'valid'");
}

Array as_column(const Array& array) { return array.reshaped({array.count(), 1}); }

Array reversed_column(const Array& array) {
  return slice(as_column(array), 0, array.count() - 1, array.count(), -1);
}

// With a thread for each run of results, many taps and few results would leave the device idle.
bool is_better_as_sums(const Shape& shape, const Array& taps) {
  return shape.count() > 0 && shape.count() <= 8192 && taps.count() >= 1024;
}

// The valid part, as a reduction over a view that holds a window of the signal for each result.
Array sum_windows(const Array& signal, const Array& taps, const Shape& shape) {
  Layout windows;
  for (const Shape* extents : {&taps.shape(), &shape}) {
    for (std::size_t k = 0; k < extents->rank(); ++k)
      windows.append({(*extents)[k], signal.shape().stride(k)});
  }
  const Array weights = reversed_column(taps);
  const Array products = view(signal, windows, {taps.count(), shape.count()}) * weights;
  const Array zero = filled(Scalar::of(products.type(), 0));
  return invoke("sum", {where(equals(weights, 0), zero, products), number(1)}).reshaped(shape);
}

Array convolve_part(const Array& signal, const Array& taps, Part part) {
  if (signal.count() == 0 || taps.count() == 0) return convolve(signal, taps, Shape(), {}, ZeroTaps::skipped);
  Extents extents;
  Extents start;
  for (std::size_t k = 0; k < std::max(signal.shape().rank(), taps.shape().rank()); ++k) {
    const std::int64_t reach = taps.shape()[k] - 1;
    const std::int64_t growth = part == Part::full ? reach : part == Part::same ? 0 : -reach;
    extents.push_back(std::max<std::int64_t>(signal.shape()[k] + growth, 0));
    start.push_back((reach - growth + 1) / 2);
  }
  const Shape shape(std::move(extents));
  if (part == Part::valid && is_better_as_sums(shape, taps)) return sum_windows(signal, taps, shape);
  return convolve(signal, taps, shape, start, ZeroTaps::skipped);
}

// The first `count` arguments, which have at most `most_dimensions`, in their common precision.
std::vector<Array> read_operands(const Call& call, std::size_t count, std::size_t most_dimensions) {
  const std::span<const Value> values = call.arguments.first(count);
  std::vector<Array> operands;
  for (const Value& value : values) {
    if (shape_of(value).rank() > most_dimensions) {
      fail("size:notMatrix", "{}: needs vectors or matrices, got {}. For more dimensions use convn",
           call.name, describe(value));
    }
    operands.push_back(in_precision(value, precision_of(values)));
  }
  return operands;
}

void require_two_vectors(const Call& call) {
  if (shape_of(call[0]).is_vector() && shape_of(call[1]).is_vector()) return;
  fail("size:notVector", "{}: the first two arguments must be vectors, got {} and {}", call.name,
       to_string(shape_of(call[0])), to_string(shape_of(call[1])));
}

void conv(Call& call) {
  require_two_vectors(call);
  const Part part = read_part(call, 2);
  const std::vector<Array> operands = read_operands(call, 2, 2);
  const Array column = convolve_part(as_column(operands[0]), as_column(operands[1]), part);
  const bool follows_second = part == Part::full && operands[0].count() <= operands[1].count();
  const bool is_row = operands[follows_second ? 1 : 0].shape()[0] == 1;
  call.give(is_row ? column.reshaped({column.shape()[1], column.shape()[0]}) : column);
}

void separable_conv2(Call& call) {
  require_two_vectors(call);
  const Part part = read_part(call, 3);
  const std::vector<Array> operands = read_operands(call, 3, 2);
  const Array down = as_column(operands[0]);
  const Array across = operands[1].reshaped({1, operands[1].count()});
  const Array halfway = convolve_part(operands[2], down, part);
  call.give(halfway.count() > 0 ? convolve_part(halfway, across, part)
                                : convolve_part(operands[2], down * across, part));
}

void conv2_or_convn(Call& call) {
  if (call.size() == 4 || (call.name == "conv2" && call.size() == 3 && !is_text(call[2]))) {
    return separable_conv2(call);
  }
  const Part part = read_part(call, 2);
  const std::vector<Array> operands = read_operands(call, 2, call.name == "conv2" ? 2 : any_number);
  call.give(convolve_part(operands[0], operands[1], part));
}

void filter2(Call& call) {
  const Part part = read_part(call, 2, Part::same);
  const std::vector<Array> operands = read_operands(call, 2, 2);
  call.give(convolve_part(operands[1], reversed_column(operands[0]).reshaped(operands[0].shape()), part));
}

const Family family{
    {"conv", 2, 3, conv},
    {"conv2", 2, 4, conv2_or_convn},
    {"convn", 2, 3, conv2_or_convn},
    {"filter2", 2, 3, filter2},
};

}  // namespace

Array convolve(const Array& signal, const Array& taps, const Shape& shape, const Extents& start,
               ZeroTaps zeros) {
  const ElementType type = is_complex(taps.type()) ? taps.type() : signal.type();
  if (shape.count() == 0 || signal.count() == 0 || taps.count() == 0)
    return filled(Scalar::of(type, 0), shape);
  const Dimensions dimensions(signal.shape(), taps.shape(), shape, start);
  const std::size_t axis = dimensions.run_axis();
  // Down a column, an odd length spreads a warp's loads over the cache's banks.
  const bool is_long = type != ElementType::complex128 && (axis > 0 || dimensions.taps[0] >= 16);
  const std::int64_t run = !is_long ? 4 : axis > 0 ? 8 : 7;
  const std::int64_t runs =
      shape.count() / dimensions.result[axis] * ((dimensions.result[axis] + run - 1) / run);
  const bool is_narrow = shape.count() + signal.count() + taps.count() < std::int64_t{1} << 30;
  const std::string function =
      fmt::format("convolve<{}, {}, {}, {}, {}, {}>", device_type_name(type), device_type_name(signal.type()),
                  device_type_name(taps.type()), is_narrow ? "int32" : "int64", axis, run);
  const std::int64_t stays_real = !is_surely_complex(signal) && !is_surely_complex(taps) ? 1 : 0;
  const std::size_t bytes = shape.count() * size_of(type);
  return record_routine({signal, taps}, {type, shape}, [=](Operands& operands) {
    run_kernel(
        convolution_library, function, threads_over(runs),
        {operands.create(0, bytes), operands.read(0), operands.read(1), dimensions.result, dimensions.signal,
         dimensions.taps, dimensions.start, runs, std::int64_t{zeros == ZeroTaps::skipped}, stays_real});
  });
}

ElementType precision_of(std::span<const Value> values) {
  const auto has_single = [](const Value& value) { return is_single(type_of(value)); };
  return std::ranges::any_of(values, has_single) ? ElementType::float32 : ElementType::float64;
}

Array in_precision(const Value& value, ElementType precision) {
  return to_array(value, is_complex(type_of(value)) ? complex_of(precision) : precision);
}

}  // namespace gpulab
