// normalize.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/empty_arrays.hpp"
#include "array/linalg/norm.hpp"
#include "array/ordering/order_statistics.hpp"
#include "array/realness.hpp"
#include "array/slices.hpp"
#include "array/statistics.hpp"
#include "builtins/arguments.hpp"
#include "builtins/reduce.hpp"
#include "builtins/statistics/range.hpp"
#include "builtins/statistics/variance.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

bool has_own_normalize() { return octave_release() >= 8; }

// The centres and scales of normalize, which leave NaN out.
class Normalization {
 public:
  Normalization(const Call& call, Array data, std::size_t dimension)
      : centre(has_own_normalize() ? to_array(number(0)) : filled_with(0, data.type())),
        scale(to_array(number(1), has_own_normalize() ? ElementType::float64 : real_of(data.type()))),
        call_(call),
        data_(std::move(data)),
        dimension_(dimension) {}

  void follow(const Value& method, const Value* kind) {
    const auto is = [&](std::string_view name) { return is_option(method, name); };
    if (is("zscore")) {
      const bool robust = kind != nullptr && is_option(*kind, "robust");
      if (kind != nullptr && !robust && !is_option(*kind, "std"))
        reject_option(call_, *kind, "'std' or 'robust'");
      centre = centre_by(robust ? "median" : "mean");
      scale = scale_by(robust ? "mad" : "std");
    } else if (is("medianiqr") && kind == nullptr) {
      centre = centre_by("median");
      scale = scale_by("iqr");
    } else if (is("center")) {
      centre = centre_by(kind != nullptr ? *kind : "mean");
    } else if (is("scale")) {
      scale = scale_by(kind != nullptr ? *kind : "std");
    } else if (is("norm")) {
      scale = length_by(kind != nullptr ? *kind : number(2));
    } else if (is("range")) {
      fit_range(kind != nullptr ? *kind : row_of({0, 1}));
    } else {
      reject_option(call_, method, "'zscore', 'norm', 'scale', 'range', 'center' or 'medianiqr'");
    }
  }

  Array centre;
  Array scale;

 private:
  Averager averager() const { return {data_, data_.shape().with(dimension_, 1), true}; }

  Array median_of(const Array& values) const {
    return in_either_order(values, [&](const Array& a) { return median(a, dimension_, true); });
  }

  Array centre_by(const Value& kind) const {
    if (!is_text(kind)) return as_floats(to_array(kind));
    if (!is_option(kind, "mean") && !is_option(kind, "median"))
      reject_option(call_, kind, "'mean', 'median' or numbers");
    return is_option(kind, "mean") ? averager().mean(data_) : median_of(data_);
  }

  Array scale_by(const Value& kind) const {
    if (!is_text(kind)) return as_floats(to_array(kind));
    if (is_option(kind, "std")) {
      const Averager sample = averager();
      return op::sqrt(sample.unbiased_mean(squared_magnitudes(data_ - sample.mean(data_))));
    }
    if (is_option(kind, "first"))
      return slice(data_, dimension_, 0, std::min<std::int64_t>(data_.shape()[dimension_], 1));
    if (is_option(kind, "mad")) return median_of(op::abs(data_ - median_of(data_)));
    if (!is_option(kind, "iqr")) reject_option(call_, kind, "'std', 'mad', 'first', 'iqr' or numbers");
    const Array quartiles =
        in_either_order(data_, [&](const Array& a) { return quartiles_of(a, dimension_); });
    return slice(quartiles, dimension_, 1, 1) - slice(quartiles, dimension_, 0, 1);
  }

  // Octave's leaves NaN out of the 1-norm and the largest magnitude alone.
  Array length_by(const Value& order) const {
    if (has_own_normalize() && real_scalar(order) == INFINITY) return max(op::abs(data_), dimension_);
    const bool keeps_nan = has_own_normalize() && real_scalar(order) != 1;
    return line_norms(keeps_nan ? data_ : where(op::isnan(data_), filled_with(0, data_.type()), data_),
                      read_norm_order(call_, order), dimension_);
  }

  void fit_range(const Value& ends) {
    const std::vector<double> range = numbers_of(ends);
    if (is_text(ends) || range.size() != 2 || !(range[0] < range[1] || has_own_normalize()))
      reject_option(call_, ends, "two ascending numbers");
    const Array low = in_either_order(data_, [&](const Array& a) { return min(a, dimension_); });
    const Array high = in_either_order(data_, [&](const Array& a) { return max(a, dimension_); });
    scale = span_between(low, high) / (range[1] - range[0]);
    centre = low - scale * range[0];
  }

  const Call& call_;
  Array data_;
  std::size_t dimension_;
};

void normalize(Call& call) {
  const Array data = to_array(call[0]);
  if (is_integer(data.type()) && has_own_normalize()) decline("integers");
  if (!is_float(data.type()))
    fail("type:unsupported", "normalize: needs single or double values, got {}", describe(data));
  const bool has_dimension = call.size() > 1 && !is_text(call[1]);
  Normalization normalization(
      call, data, has_dimension ? dimension_of(call, call[1]) : first_long_dimension(data.shape()));
  std::size_t next = has_dimension ? 2 : 1;
  if (data.count() == 0 && call.outputs == 1) return call.give(data);
  if (next == call.size()) normalization.follow("zscore", nullptr);
  if (data.count() == 0 && call.size() == 1)
    normalization.centre = normalization.scale =
        filled_with(NAN, real_of(data.type()), variance_of_empty(call, data.shape(), nullptr));
  while (next < call.size()) {
    const Value& method = call[next++];
    const bool has_kind =
        next < call.size() && !is_option(call[next], "center") && !is_option(call[next], "scale");
    normalization.follow(method, has_kind ? &call[next++] : nullptr);
  }
  call.give(data.count() == 0 ? data : (data - normalization.centre) / normalization.scale);
  call.give(normalization.centre);
  call.give(normalization.scale);
}

const Family normalize_family{{"normalize", 1, 6, normalize, Reach::method, 3}};

}  // namespace
}  // namespace gpulab
