#include "array/statistics.hpp"

#include <algorithm>

#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/reduce.hpp"

namespace gpulab {

Averager::Averager(const Array& data, Shape shape, bool omit_nan, std::optional<Array> weights)
    : shape_(std::move(shape)),
      weights_(std::move(weights)),
      total_(
          filled_with(static_cast<double>(data.count()) / std::max(static_cast<double>(shape_.count()), 1.0),
                      ElementType::float64)) {
  if (omit_nan) omitted_ = op::isnan(data);
  if (omit_nan && weights_) omitted_ = *omitted_ | op::isnan(*weights_);
  if (omitted_ || weights_) total_ = sum(filled_with(1, ElementType::float64, data.shape()));
}

Array Averager::sum(Array terms) const {
  if (weights_) terms = terms * *weights_;
  return sum_into(omitted_ ? where(*omitted_, filled_with(0, terms.type()), terms) : terms, shape_);
}

Array Averager::mean(const Array& terms) const { return sum(terms) / total_; }

Array Averager::unbiased_mean(const Array& terms) const {
  return sum(terms) / where(total_ > 1, total_ - 1, total_);
}

}  // namespace gpulab
