#include "array/signal/convolution.hpp"

#include <algorithm>

#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "array/realness.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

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
  const Array weights = reversed(as_column(taps), 0);
  const Array products = view(signal, windows, {taps.count(), shape.count()}) * weights;
  const Array zero = filled(Scalar::of(products.type(), 0));
  return sum(where(equals(weights, 0), zero, products), 0).reshaped(shape);
}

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

}  // namespace gpulab
