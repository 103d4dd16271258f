#include "array/ordering/bin_edges.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/order_statistics.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "core/error.hpp"

namespace gpulab {
namespace {

using Edges = std::vector<double>;

constexpr double most_chosen_bins = 65536;

// The values that count, with NaN for the others.
struct Sample {
  Array values;
  double count, low, high;
  double epsilon;  // of the values' class

  double range() const { return high - low; }
  double resolution() const { return std::max(std::abs(low), std::abs(high)) * epsilon; }
  double total(const Array& terms) const {
    return read_number(sum_of_all(where(op::isnan(terms), filled(Scalar()), terms)));
  }
};

Sample sample_of(const Array& source, const EdgeRequest& request) {
  const Array all = as_column(convert(source, ElementType::float64));
  const Array counts =
      request.limits ? (all >= request.limits->first) & (all <= request.limits->second) : op::isfinite(all);
  Sample sample{where(counts, all, missing(all.type())), read_number(count_nonzero(counts)), 0, 0,
                is_single(source.type()) ? std::numeric_limits<float>::epsilon()
                                         : std::numeric_limits<double>::epsilon()};
  if (request.limits) {
    std::tie(sample.low, sample.high) = *request.limits;
  } else if (sample.count > 0) {
    sample.low = read_number(min_of_all(sample.values));
    sample.high = read_number(max_of_all(sample.values));
  }
  return sample;
}

Edges spaced(double first, double width, double count, double last) {
  Edges edges(static_cast<std::size_t>(count) + 1, last);
  for (std::size_t edge = 0; edge + 1 < edges.size(); ++edge)
    edges[edge] = first + static_cast<double>(edge) * width;
  return edges;
}

Edges divided(double first, double last, double count) {
  return spaced(first, last / count - first / count, count, last);
}

double power_of_ten_below(double value) { return std::pow(10, std::floor(std::log10(value))); }

double multiple_below(double value, double step) { return std::min(step * std::floor(value / step), value); }

// Values that are all alike get bins that end on halves around them.
std::optional<Edges> around_constant(const Sample& sample, double count) {
  if (sample.count == 0) return divided(0, count, count);
  if (sample.range() > std::max(count * sample.resolution(), std::numeric_limits<double>::min()))
    return std::nullopt;
  const double margin = std::max(1.0, std::ceil(count * sample.resolution())) / 4;
  return divided(std::floor(2 * (sample.low - margin)) / 2, std::ceil(2 * (sample.high + margin)) / 2, count);
}

Edges with_count(const Sample& sample, double count) {
  if (auto edges = around_constant(sample, count)) return *edges;
  const double exact = sample.range() / count;
  double width = multiple_below(exact, power_of_ten_below(exact));
  const double first = multiple_below(sample.low, width);
  // The roundest width at which the last bin is both needed and enough.
  const double least = (sample.high - first) / count;
  if (count > 1) width = -multiple_below(-least, power_of_ten_below(least / (count - 1)));
  return spaced(first, width, count, std::max(first + count * width, sample.high));
}

Edges with_width(const Sample& sample, double width, bool limited) {
  width = std::max(width, sample.range() / most_chosen_bins);
  const double first = limited ? sample.low : multiple_below(sample.low, width);
  const double count = std::max(1.0, std::ceil((sample.high - first) / width));
  return spaced(first, width, count, limited ? sample.high : std::max(first + count * width, sample.high));
}

Edges around_integers(const Sample& sample, bool limited) {
  const double width =
      sample.range() > most_chosen_bins ? 10 * power_of_ten_below(sample.range() / most_chosen_bins) : 1;
  const double first = width * (limited ? std::ceil(sample.low / width) : std::round(sample.low / width));
  const double last = width * (limited ? std::floor(sample.high / width) : std::round(sample.high / width));
  Edges edges = spaced(first - width / 2, width, std::max(0.0, (last - first) / width) + 1, last + width / 2);
  if (limited) std::tie(edges.front(), edges.back()) = std::pair(sample.low, sample.high);
  return edges;
}

double suggested_width(const Sample& sample, std::string_view method) {
  if (sample.count < 2) return sample.range();
  if (method == "sturges") return sample.range() / std::ceil(std::log2(sample.count) + 1);
  if (method == "sqrt") return sample.range() / std::ceil(std::sqrt(sample.count));
  if (method == "fd") {
    const std::vector<double> quartiles = read_numbers(quartiles_of(sample.values, 0));
    return 2 * std::max(quartiles[1] - quartiles[0], sample.range() / 10) / std::cbrt(sample.count);
  }
  const Array deviations = sample.values - sample.total(sample.values) / sample.count;
  return 3.5 * std::sqrt(sample.total(deviations * deviations) / (sample.count - 1)) /
         std::cbrt(sample.count);
}

// 1, 2, 3 or 5 times a power of ten.
double round_width(double width) {
  const double power = power_of_ten_below(width);
  const double digits = width / power;
  return power * (digits < 1.5 ? 1 : digits < 2.5 ? 2 : digits < 4 ? 3 : digits < 7.5 ? 5 : 10);
}

Edges edges_for(const Sample& sample, const EdgeRequest& request) {
  const bool limited = request.limits.has_value();
  const auto count = static_cast<double>(request.count);
  if (count > 0) return limited ? divided(sample.low, sample.high, count) : with_count(sample, count);
  if (request.width > 0) return with_width(sample, request.width, limited);
  const auto is_whole = [&] { return sample.total(op::abs(sample.values - op::round(sample.values))) == 0; };
  if (request.method == "integers" ||
      (request.method == "auto" && sample.count > 0 && sample.range() <= 50 && is_whole())) {
    return around_integers(sample, limited);
  }
  if (auto edges = limited ? std::nullopt : around_constant(sample, 1)) return *edges;
  const double width =
      std::fmin(suggested_width(sample, request.method), std::numeric_limits<double>::max() / 16);
  if (!limited) return with_width(sample, round_width(std::max(width, sample.resolution())), false);
  return divided(sample.low, sample.high,
                 width > 0 ? std::clamp(std::ceil(sample.range() / width), 1.0, most_chosen_bins) : 1);
}

}  // namespace

Array choose_edges(const Array& values, const EdgeRequest& request) {
  const Sample sample = sample_of(values, request);
  if (!std::isfinite(4 * sample.range()))
    fail("call:badArgument", "histcounts: cannot choose edges from {} to {}", sample.low, sample.high);
  const Edges edges = edges_for(sample, request);
  return convert(upload(ElementType::float64, {1, std::ssize(edges)}, edges.data()), float_of(values.type()));
}

}  // namespace gpulab
