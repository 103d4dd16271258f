// Powers and exponentials of square floating-point matrices.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// `exponent` is whole and not negative.
Array whole_power(Array base, double exponent);

// These wait for the device. The exponent of the second, and the base of the third, are scalars.
Array exponential(const Array& a);
Array fractional_power(const Array& a, const Array& exponent);
Array power_of_scalar(const Array& base, const Array& a);

}  // namespace gpulab
