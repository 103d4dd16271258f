// Element-wise functions in the forms that have a cheaper formula than their rows.
#pragma once

#include "array/elementwise.hpp"

namespace gpulab {

// As op::power.
Array power(const ArrayOrScalar& base, const ArrayOrScalar& exponent);

// If `size` is a pending abs of complex values, an array that `comparison` puts on the same side of `bound`.
// It seldom takes the root, which would cost more than the rest of an iteration.
std::optional<Array> magnitude_against(const Row& comparison, const Array& size, const Scalar& bound);

}  // namespace gpulab
