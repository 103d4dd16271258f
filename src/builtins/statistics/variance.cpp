#include "builtins/statistics/variance.hpp"

#include <algorithm>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/empty_arrays.hpp"
#include "array/statistics.hpp"
#include "builtins/arguments.hpp"
#include "builtins/reduce.hpp"
#include "core/dialect.hpp"

namespace gpulab {

Shape variance_of_empty(const Call& call, Shape shape, const Value* dimensions) {
  if (dimensions != nullptr) {
    for (const std::int64_t dimension : whole_numbers(call, *dimensions, "the dimension"))
      shape = shape.with(dimension - 1, 1);
    return shape;
  }
  if (octave_release() < 9)
    return shape.is_zero_by_zero() ? Shape{1, 1} : shape.with(shape.first_non_singleton(), 1);
  const bool has_one = shape.rank() == 2 || std::ranges::max(shape.extents()) == 0;
  return has_one ? Shape{1, 1} : shape.with(first_long_dimension(shape), 1);
}

namespace {

// Weights have the size of the data or of its reduced dimensions, or are a vector along one or all.
Array read_weights(const Call& call, const Array& data, const Shape& reduced) {
  static constexpr ScalarOp checked{
      "var", "a", Cost::cheap, nullptr, {"a < 0", "value:domain", "weights must not be negative"}};
  Extents extents = data.shape().extents();
  for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
    if (reduced[dimension] != 1) extents[dimension] = 1;
  }
  const Shape along(std::move(extents));
  const Shape given = shape_of(call[1]);
  const Shape& shape = given == data.shape() ? given : along;
  const bool is_line = given.is_vector() && given.count() == along.count() &&
                       (reduced.is_scalar() || along[along.first_non_singleton()] == along.count());
  if (is_complex(type_of(call[1])) || (given != shape && !is_line)) {
    reject_option(call, call[1], fmt::format("0, 1 or {} real weights", along.count()));
  }
  const Array weights = as_floats(to_array(call[1])).reshaped(shape);
  return apply(checked, weights.type(), shape, {&weights});
}

// Two passes, since the mean of squares less the squared mean loses every digit far from zero.
void variance(Call& call) {
  const Array data = as_floats(to_array(call[0]));
  const bool skips_dimension = call.size() > 2 && is_placeholder(call[2]);
  const bool skips_weights = call.size() > 1 && is_text(call[1]);
  const std::size_t first = skips_weights ? 1 : skips_dimension ? 3 : 2;
  ReductionRequest request = read_reduction(call, data.shape(), first, nan_options);
  const bool has_dimension = first < call.size() && !is_text(call[first]);
  if (data.count() == 0 && !request.along_all) {
    request.shape = variance_of_empty(call, data.shape(), has_dimension ? &call[first] : nullptr);
  }
  const bool given = call.size() > 1 && !skips_weights && !is_placeholder(call[1]);
  const double choice = given ? real_scalar(call[1]).value_or(-1) : 0;
  const bool is_weighted = choice != 0 && choice != 1;
  const Averager sample(data, request.shape, request.omit_nan,
                        is_weighted ? std::optional(read_weights(call, data, request.shape)) : std::nullopt);
  const Array mean = sample.mean(data);
  const Array deviations = data - mean;
  // With weights along a dimension, Octave squares complex deviations and not their magnitudes.
  const Array squares = in_octave() && is_weighted && !request.along_all ? deviations * deviations
                                                                         : squared_magnitudes(deviations);
  const Array spread = choice == 0 ? sample.unbiased_mean(squares) : sample.mean(squares);
  // From Octave 9 the weights have no say in the class.
  const auto give = [&](const Array& result) {
    call.give(octave_release() >= 9 ? convert_class(call.name, result, real_of(data.type())) : result);
  };
  give(call.name == "std" ? op::sqrt(spread) : spread);
  give(mean);
}

void rms(Call& call) {
  const Array data = as_floats(to_array(call[0]));
  const ReductionRequest request = read_reduction(call, data.shape(), 1, nan_options);
  const Averager sample(data, request.shape, request.omit_nan);
  call.give(op::sqrt(sample.mean(squared_magnitudes(data))));
}

const Family variance_family{
    {"var", 1, 4, variance, Reach::method, 2},
    {"std", 1, 4, variance, Reach::method, 2},
    {"rms", 1, 3, rms},
};

}  // namespace
}  // namespace gpulab
