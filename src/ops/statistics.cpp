// The spread and range of data, and scaling by them.
#include <cmath>
#include <limits>

#include "ops/arguments.hpp"
#include "ops/compose.hpp"
#include "ops/convert.hpp"
#include "ops/reduce.hpp"

namespace gpulab {
namespace {

constexpr std::string_view nan_options = "a dimension or 'all', then 'omitnan' or 'includenan'";

Array as_floats(const Value& value) { return to_array(value, float_of(type_of(value))); }

Array zero_like(const Array& array) { return filled(Scalar::of(array.type(), 0)); }

// Weighted sums over the elements that a request leaves in.
class Sample {
 public:
  Sample(const Array& data, const ReductionRequest& request, std::optional<Array> weights = {})
      : shape_(request.shape),
        weights_(std::move(weights)),
        total_(to_array(whole(data.count() / std::max<std::int64_t>(shape_.count(), 1)))) {
    if (request.omit_nan) omitted_ = elementwise("isnan", data);
    if (omitted_ || weights_) total_ = sum(filled(Scalar::of(ElementType::float64, 1), data.shape()));
  }

  Array sum(Array terms) const {
    if (weights_) terms = terms * *weights_;
    return sum_into(omitted_ ? where(*omitted_, zero_like(terms), terms) : terms, shape_);
  }
  Array mean(const Array& terms) const { return sum(terms) / total_; }

  // One element has a variance of 0, and none of NaN.
  Array unbiased_mean(const Array& terms) const { return sum(terms) / where(total_ > 1, total_ - 1, total_); }

 private:
  Shape shape_;
  std::optional<Array> weights_;
  std::optional<Array> omitted_;
  Array total_;
};

// Weights are an array like the data, or a vector along the one dimension that is reduced.
Array read_weights(const Call& call, const Array& data, const Shape& reduced) {
  static constexpr ScalarOp checked{
      "var", "a", Cost::cheap, nullptr, {"a < 0", "value:domain", "weights must not be negative"}};
  Extents extents = data.shape().extents();
  for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
    if (reduced[dimension] != 1) extents[dimension] = 1;
  }
  const Shape along(std::move(extents));
  const Shape given = shape_of(call[1]);
  const bool is_line = given.is_vector() && given.count() == along.count() &&
                       along[along.first_non_singleton()] == along.count();
  if (is_complex(type_of(call[1])) || (given != along && !is_line)) {
    reject_option(call, call[1], fmt::format("0, 1 or {} real weights", along.count()));
  }
  const Array weights = as_floats(call[1]).reshaped(along);
  return apply(checked, weights.type(), along, {&weights});
}

// Two passes, since the mean of squares less the squared mean loses every digit far from zero.
void variance(Call& call) {
  const Array data = as_floats(call[0]);
  const bool skips_dimension = call.size() > 2 && is_placeholder(call[2]);
  const bool skips_weights = call.size() > 1 && is_text(call[1]);
  const ReductionRequest request = read_reduction(call, data.shape(),
                                                  skips_weights     ? 1
                                                  : skips_dimension ? 3
                                                                    : 2,
                                                  nan_options);
  const bool given = call.size() > 1 && !skips_weights && !is_placeholder(call[1]);
  const double choice = given ? real_scalar(call[1]).value_or(-1) : 0;
  const Sample sample(
      data, request,
      choice == 0 || choice == 1 ? std::nullopt : std::optional(read_weights(call, data, request.shape)));
  const Array mean = sample.mean(data);
  const Array squares = squared_magnitudes(data - mean);
  const Array spread = choice == 0 ? sample.unbiased_mean(squares) : sample.mean(squares);
  call.give(call.name == "std" ? elementwise("sqrt", spread) : spread);
  call.give(mean);
}

void rms(Call& call) {
  const Array data = as_floats(call[0]);
  const Sample sample(data, read_reduction(call, data.shape(), 1, nan_options));
  call.give(elementwise("sqrt", sample.mean(squared_magnitudes(data))));
}

void bounds(Call& call) {
  const std::size_t first = call.size() > 1 && is_placeholder(call[1]) ? 2 : 1;
  read_reduction(call, shape_of(call[0]), first, nan_options);
  std::vector<Value> arguments = {to_array(call[0]), row_of({})};
  arguments.insert(arguments.end(), call.arguments.begin() + static_cast<std::ptrdiff_t>(first),
                   call.arguments.end());
  if (arguments.size() == 2) arguments.pop_back();
  for (const char* name : {"min", "max"}) call.give(std::move(function_named(name)(arguments).front()));
}

// A constant array has no range to divide by, and maps to the lower end.
Array span_between(const Array& low, const Array& high) {
  const Array span = high - low;
  return where(equals(span, 0), filled(Scalar::of(span.type(), 1)), span);
}

void rescale(Call& call) {
  static constexpr ScalarOp ordered{"rescale",
                                    "b - a",
                                    Cost::cheap,
                                    nullptr,
                                    {"a > b", "value:domain", "the lower bound must not exceed the upper"}};
  static constexpr ScalarOp clamped{"rescale", "a < b ? b : a > c ? c : a"};
  const Array data = as_floats(call[0]);
  if (is_complex(data.type())) fail("type:complex", "rescale: needs real values, got {}", describe(data));
  const bool has_bounds = call.size() > 2 && !is_text(call[1]);
  const auto read = [&](const Value& value) {
    if (is_text(value) || is_complex(type_of(value))) reject_option(call, value, "real bounds");
    return to_array(value, data.type());
  };
  const Array lower = read(has_bounds ? call[1] : number(0));
  const Array upper = read(has_bounds ? call[2] : number(1));
  std::optional<Array> low;
  std::optional<Array> high;
  for (std::size_t next = has_bounds ? 3 : 1; next < call.size(); next += 2) {
    const bool is_low = is_option(call[next], "InputMin");
    if (next + 1 == call.size() || (!is_low && !is_option(call[next], "InputMax"))) {
      reject_option(call, call[next], "two bounds, then 'InputMin' or 'InputMax', each with a value");
    }
    (is_low ? low : high) = read(call[next + 1]);
  }
  if (data.count() == 0) return call.give(data);
  if (!low) low = invoke("min", {data, row_of({}), "all"});
  if (!high) high = invoke("max", {data, row_of({}), "all"});
  const Shape shape =
      expanded_shape(call.name, data.shape(), expanded_shape(call.name, low->shape(), high->shape()));
  const Array inside = apply(clamped, data.type(), shape, {&data, &*low, &*high});
  const Array width =
      apply(ordered, data.type(), expanded_shape(call.name, lower.shape(), upper.shape()), {&lower, &upper});
  call.give(lower + (inside - *low) / span_between(*low, *high) * width);
}

// The centres and scales of normalize, each of which leaves NaN out.
class Normalization {
 public:
  Normalization(const Call& call, Array data, std::size_t dimension)
      : centre(zero_like(data)),
        scale(filled(Scalar::of(real_of(data.type()), 1))),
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
      scale = invoke("vecnorm", {where(elementwise("isnan", data_), zero_like(data_), data_),
                                 kind != nullptr ? *kind : number(2), along()});
    } else if (is("range")) {
      fit_range(kind != nullptr ? *kind : row_of({0, 1}));
    } else {
      reject_option(call_, method, "'zscore', 'norm', 'scale', 'range', 'center' or 'medianiqr'");
    }
  }

  Array centre;
  Array scale;

 private:
  Value along() const { return whole(dimension_ + 1); }

  Array centre_by(const Value& kind) const {
    if (!is_text(kind)) return as_floats(kind);
    if (!is_option(kind, "mean") && !is_option(kind, "median"))
      reject_option(call_, kind, "'mean', 'median' or numbers");
    return invoke(is_option(kind, "mean") ? "mean" : "median", {data_, along(), "omitnan"});
  }

  Array scale_by(const Value& kind) const {
    if (!is_text(kind)) return as_floats(kind);
    if (is_option(kind, "std")) return invoke("std", {data_, number(0), along(), "omitnan"});
    if (is_option(kind, "first")) return slice(data_, dimension_, 0, 1);
    if (is_option(kind, "mad"))
      return invoke("median", {elementwise("abs", data_ - centre_by("median")), along(), "omitnan"});
    if (!is_option(kind, "iqr")) reject_option(call_, kind, "'std', 'mad', 'first', 'iqr' or numbers");
    return invoke("diff", {invoke("quantile", {data_, row_of({0.25, 0.75}), along()}), number(1), along()});
  }

  void fit_range(const Value& ends) {
    const std::vector<double> range = numbers_of(ends);
    if (is_text(ends) || range.size() != 2 || !(range[0] < range[1]))
      reject_option(call_, ends, "two ascending numbers");
    const std::vector<Array> extremes = invoke("bounds", {data_, along()}, 2);
    scale = span_between(extremes[0], extremes[1]) / (range[1] - range[0]);
    centre = extremes[0] - scale * range[0];
  }

  const Call& call_;
  Array data_;
  std::size_t dimension_;
};

void normalize(Call& call) {
  const Array data = to_array(call[0]);
  if (!is_float(data.type()))
    fail("type:unsupported", "normalize: needs single or double values, got {}", describe(data));
  const bool has_dimension = call.size() > 1 && !is_text(call[1]);
  Normalization normalization(
      call, data, has_dimension ? dimension_of(call, call[1]) : data.shape().first_non_singleton());
  std::size_t next = has_dimension ? 2 : 1;
  if (data.count() > 0 && next == call.size()) normalization.follow("zscore", nullptr);
  while (data.count() > 0 && next < call.size()) {
    const Value& method = call[next++];
    const bool has_kind =
        next < call.size() && !is_option(call[next], "center") && !is_option(call[next], "scale");
    normalization.follow(method, has_kind ? &call[next++] : nullptr);
  }
  call.give((data - normalization.centre) / normalization.scale);
  call.give(normalization.centre);
  call.give(normalization.scale);
}

const Family family{
    {"var", 1, 4, variance, Reach::method, 2},
    {"std", 1, 4, variance, Reach::method, 2},
    {"rms", 1, 3, rms},
    {"bounds", 1, 3, bounds, Reach::method, 2},
    {"rescale", 1, 7, rescale},
    {"normalize", 1, 6, normalize, Reach::method, 3},
};

}  // namespace
}  // namespace gpulab
