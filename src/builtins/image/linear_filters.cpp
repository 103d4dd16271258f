// imfilter, and the Gaussian and box filters.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/image/sliding.hpp"
#include "builtins/image/image_arguments.hpp"

namespace gpulab {
namespace {

Surround::Rule surround_rule(std::string_view word) {
  using enum Surround::Rule;
  return word == "replicate" ? replicate : word == "symmetric" ? symmetric : circular;
}

Surround read_surround(const Call& call, const Value& given) {
  if (is_text(given) || !has_elements(given))
    return {surround_rule(image_word(call, given, {"replicate", "symmetric", "circular"})), {}};
  if (!is_scalar(given))
    fail("call:badArgument", "{}: the padding value must be a scalar, got {}", call.name, describe(given));
  const double imaginary = is_complex(type_of(given)) ? read_number(op::imag(to_array(given))) : 0;
  return {Surround::Rule::value, Scalar::of(ElementType::complex128, numbers_of(given)[0], imaginary)};
}

// Results in `type`, of which logical ones are rounded as integers are.
Array filter_image(const Array& image, std::vector<WindowTaps> factors, const Surround& surround,
                   bool is_full, ElementType type) {
  if (image.count() == 0) {
    if (is_full) decline("'full' with an empty image");
    return convert(image, type);
  }
  WindowPositions positions{image.shape(), {}};
  for (const WindowTaps& taps : factors) {
    positions.before.resize(std::max(positions.before.size(), taps.shape.rank()), 0);
    for (std::size_t k = 0; k < taps.shape.rank(); ++k) {
      const std::int64_t reach = taps.shape[k] - 1;
      positions.before[k] += is_full ? reach : reach / 2;
      if (is_full) positions.shape = positions.shape.with(k, positions.shape[k] + reach);
    }
  }
  const bool is_logical = type == ElementType::logical;
  const Array sums = slide_window(image, WindowBlend::sum, std::move(factors), positions, surround,
                                  is_logical ? ElementType::float64 : type);
  return is_logical ? sums >= 0.5 : sums;
}

// A large filter that is a column times a row is much quicker as those two.
std::vector<WindowTaps> filter_factors(WindowTaps taps) {
  const std::int64_t rows = taps.shape[0];
  const std::vector<double>& weights = taps.weights;
  if (taps.shape.rank() > 2 || std::min(rows, taps.shape[1]) < 11) return {std::move(taps)};
  const std::int64_t peak =
      std::ranges::max_element(weights, {}, [](double x) { return std::abs(x); }) - weights.begin();
  const auto column = weights.begin() + peak / rows * rows;
  std::vector<double> across;
  for (std::int64_t k = peak % rows; k < taps.shape.count(); k += rows)
    across.push_back(weights[k] / weights[peak]);
  const double tolerance = 4 * std::numeric_limits<double>::epsilon() * std::abs(weights[peak]);
  for (std::int64_t k = 0; k < taps.shape.count(); ++k) {
    const bool agrees = std::abs(column[k % rows] * across[k / rows] - weights[k]) <= tolerance;
    if (!agrees) return {std::move(taps)};
  }
  return {WindowTaps::along(0, {column, column + rows}), WindowTaps::along(1, std::move(across))};
}

struct FilterOptions {
  Surround surround;
  bool is_full = false;
  bool correlates = true;
  bool is_packaged = false;
};

Array filter_by_real_taps(const Array& image, WindowTaps taps, const FilterOptions& options,
                          ElementType type) {
  if (!options.correlates) std::ranges::reverse(taps.weights);
  if (!options.is_full || !options.is_packaged || image.count() == 0)
    return filter_image(image, filter_factors(std::move(taps)), options.surround, options.is_full, type);
  // Octave's package pads as for 'same', and has zeros beyond that.
  WindowPositions margin{image.shape(), {}};
  for (std::size_t k = 0; k < taps.shape.rank(); ++k) {
    margin.shape = margin.shape.with(k, image.shape()[k] + taps.shape[k] - 1);
    margin.before.push_back((taps.shape[k] - 1) / 2);
  }
  const Array padded = slide_window(image, WindowBlend::sum, {}, margin, options.surround, image.type());
  return filter_image(padded, filter_factors(std::move(taps)), {}, false, type);
}

// The first argument says whether Octave's image package is loaded.
void imfilter(Call& call) {
  if (call.size() < 3) fail("call:argumentCount", "imfilter: needs an image and a filter");
  FilterOptions options;
  options.is_packaged = real_scalar(call[0]) == 1;
  Array image = image_argument(call, call[1]);
  const Value& taps = call[2];
  if (is_text(taps) || !has_elements(taps))
    fail("type:unsupported", "imfilter: the filter must be numeric, got {}", describe(taps));
  if (shape_of(taps).count() == 0) decline("an empty filter");
  for (const Value& option : call.arguments.subspan(3)) {
    const std::string_view word =
        !is_text(option) ? ""
                         : image_word(call, option,
                                      {"replicate", "symmetric", "circular", "same", "full", "corr", "conv"});
    if (word == "same" || word == "full") {
      options.is_full = word == "full";
    } else if (word == "corr" || word == "conv") {
      options.correlates = word == "corr";
    } else {
      options.surround = read_surround(call, option);
    }
  }
  const bool has_complex_taps = is_complex(type_of(taps));
  if ((has_complex_taps || options.surround.value.imaginary() != 0) && !is_float(image.type()))
    decline("complex values beside an image of integers");
  if (options.surround.value.imaginary() != 0) image = convert(image, complex_of(image.type()));
  const bool is_nonzero = options.is_packaged && image.type() == ElementType::logical;
  const auto by = [&](std::vector<double> weights) {
    return filter_by_real_taps(image, {shape_of(taps), std::move(weights)}, options,
                               is_nonzero ? ElementType::float64 : image.type());
  };
  Array result = by(numbers_of(taps));
  if (has_complex_taps)
    result = result + by(read_numbers(op::imag(to_array(taps)))) * Scalar::of(ElementType::complex128, 0, 1);
  call.give(is_nonzero ? differs(result, 0) : result);
}

// For the method files: the image, its padding, and real kernels to convolve it with. The result is floating.
void convolve_image(Call& call) {
  const Array image = image_argument(call, call[0]);
  std::vector<WindowTaps> factors;
  for (const Value& kernel : call.arguments.subspan(2)) {
    factors.push_back({shape_of(kernel), numbers_of(kernel)});
    std::ranges::reverse(factors.back().weights);
  }
  call.give(filter_image(image, factors, read_surround(call, call[1]), false, float_of(image.type())));
}

std::vector<double> level_taps(const Call& call, double width, double weight) {
  // The host holds the taps, and a kernel counts them in 32 bits.
  if (width > 1 << 26) fail("call:badArgument", "{}: a filter of {} taps is too large", call.name, width);
  std::vector<double> taps(static_cast<std::size_t>(width), weight);
  return taps;
}

std::vector<double> gaussian_taps(const Call& call, double sigma, double width) {
  std::vector<double> taps = level_taps(call, width, 0);
  double position = (1 - width) / 2;
  for (double& tap : taps) tap = std::exp(-std::pow(position++ / sigma, 2) / 2);
  const double total = std::accumulate(taps.begin(), taps.end(), 0.0);
  for (double& tap : taps) tap /= total;
  return taps;
}

template <std::size_t rank>
void gaussian_blur(Call& call) {
  const Array image = real_image_argument(call, call[0]);
  const bool has_sigma = call.size() > 1 && !is_text(call[1]);
  const auto sigmas =
      image_numbers(call, has_sigma ? call[1] : number(0.5), "sigma", ImageNumber::positive, rank);
  std::vector<double> widths;
  Surround surround{Surround::Rule::replicate, {}};
  image_options(call, has_sigma ? 2 : 1, {"FilterSize", "Padding", "FilterDomain"},
                [&](std::string_view name, const Value& value) {
                  if (name == "FilterSize") widths = image_numbers(call, value, name, ImageNumber::odd, rank);
                  if (name == "Padding") surround = read_surround(call, value);
                  // The domains differ only in rounding.
                  if (name == "FilterDomain") image_word(call, value, {"auto", "spatial", "frequency"});
                });
  std::vector<WindowTaps> factors;
  for (std::size_t k = 0; k < rank; ++k) {
    const double width = widths.empty() ? 2 * std::ceil(2 * sigmas[k]) + 1 : widths[k];
    factors.push_back(WindowTaps::along(k, gaussian_taps(call, sigmas[k], width)));
  }
  call.give(filter_image(image, std::move(factors), surround, false, image.type()));
}

template <std::size_t rank>
void box_blur(Call& call) {
  const Array image = real_image_argument(call, call[0]);
  const bool has_size = call.size() > 1 && !is_text(call[1]);
  const auto widths =
      image_numbers(call, has_size ? call[1] : number(3), "the filter size", ImageNumber::odd, rank);
  std::optional<double> factor;
  Surround surround{Surround::Rule::replicate, {}};
  image_options(call, has_size ? 2 : 1, {"Padding", "NormalizationFactor"},
                [&](std::string_view name, const Value& value) {
                  if (name == "Padding") surround = read_surround(call, value);
                  if (name != "Padding") factor = image_numbers(call, value, name, ImageNumber::finite)[0];
                });
  std::vector<WindowTaps> factors;
  for (std::size_t k = 0; k < rank; ++k) {
    const double weight = !factor ? 1 / widths[k] : k == 0 ? *factor : 1;
    factors.push_back(WindowTaps::along(k, level_taps(call, widths[k], weight)));
  }
  call.give(filter_image(image, std::move(factors), surround, false, image.type()));
}

const Family linear_filter_family{
    behind_method_file("imfilter", 1, any_number, imfilter),
    behind_method_file("convolve_image", 3, any_number, convolve_image),
    behind_method_file("imgaussfilt", 1, any_number, gaussian_blur<2>),
    behind_method_file("imgaussfilt3", 1, any_number, gaussian_blur<3>),
    behind_method_file("imboxfilt", 1, any_number, box_blur<2>),
    behind_method_file("imboxfilt3", 1, any_number, box_blur<3>),
};

}  // namespace
}  // namespace gpulab
