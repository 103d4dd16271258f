#include "array/signal/polyphase.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "array/libraries.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view convolution_cuh, polyphase_cuh;
}

namespace {

constexpr DeviceLibrary tap_sums_library{&embedded::convolution_cuh, &numbers_library};
constexpr DeviceLibrary polyphase_library{&embedded::polyphase_cuh, &tap_sums_library};

// The terms of the power series of the Bessel function I0 at `shape`, as far as they count.
std::vector<double> kaiser_series(double shape) {
  std::vector<double> terms{1};
  for (double total = 1; terms.back() > 0x1p-54 * total; total += terms.back()) {
    const double ratio = shape / 2 / static_cast<double>(terms.size());
    terms.push_back(terms.back() * ratio * ratio);
  }
  return terms;
}

}  // namespace

Array polyphase(const Array& signal, const Array& taps, const RateChange& change) {
  const ElementType type = is_complex(taps.type()) ? taps.type() : signal.type();
  const Shape shape{change.count, signal.shape()[1]};
  if (shape.count() == 0 || signal.count() == 0) return filled(Scalar::of(type, 0), shape);
  // Results that are a whole number of `phases` apart meet the same taps, so one thread makes a run of them.
  constexpr std::int64_t run = 8;
  const std::int64_t common = std::gcd(change.up, change.down);
  const std::int64_t phases = change.up / common;
  const std::int64_t cycles = (127 + phases) / phases;
  const std::int64_t spacing = std::min(cycles * phases, change.count);
  const std::int64_t items = (change.count + run * spacing - 1) / (run * spacing) * spacing;
  const std::string function =
      fmt::format("polyphase<{}, {}, {}, {}>", device_type_name(type), device_type_name(signal.type()),
                  device_type_name(taps.type()), run);
  const Extents sizes{signal.shape()[0], shape[1], taps.count(), change.count};
  const Extents steps{change.up, change.down, change.first, spacing, cycles * (change.down / common), items};
  return record_routine({signal, taps}, {type, shape}, [=](Operands& operands) {
    run_kernel(polyphase_library, function, threads_over(items * shape[1]),
               {operands.create(0, shape.count() * size_of(type)), operands.read(0), operands.read(1), sizes,
                steps});
  });
}

std::vector<double> kaiser_low_pass(std::int64_t period, std::int64_t half, double shape) {
  const std::vector<double> terms = kaiser_series(shape);
  const double peak = std::accumulate(terms.rbegin(), terms.rend(), 0.0);
  std::vector<double> squares(half + 1, 1);
  for (std::int64_t k = 1; k <= half; ++k)
    squares[k] -= static_cast<double>(k * k) / static_cast<double>(half * half);
  // Horner's rule for all positions side by side, since each step waits for the one before it.
  std::vector<double> window(half + 1);
  for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
    for (std::int64_t k = 1; k <= half; ++k) window[k] = window[k] * squares[k] + *term;
  }
  std::vector<double> taps(2 * half + 1, 1 / static_cast<double>(period));
  for (std::int64_t k = 1; k <= half; ++k) {
    const double angle = std::numbers::pi * static_cast<double>(k);
    taps[half - k] = taps[half + k] =
        std::sin(angle / static_cast<double>(period)) / angle * window[k] / peak;
  }
  return taps;
}

}  // namespace gpulab
