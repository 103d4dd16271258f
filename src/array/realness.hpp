// A host makes a complex result real if its imaginary parts are all zero. Here a type never depends on
// values, so such an array stays complex in memory, and a flag on the device makes it act as a real one.
#pragma once

#include <functional>

#include "runtime/array.hpp"

namespace gpulab {

// Whether it is held as complex, and only its values can say whether the host would hold it as real.
inline bool may_be_real(const Array& array) {
  if (!is_complex(array.type()) || array.stays_complex()) return false;
  return array.constant() == nullptr || array.constant()->imaginary() == 0;
}

inline bool is_surely_complex(const Array& array) { return is_complex(array.type()) && !may_be_real(array); }

// A logical scalar, for a value that may be real. An element whose real part is NaN has no say, since
// products in libraries spread that NaN to the imaginary part.
Array acts_as_real(const Array& array);

// What the host's isreal says. It waits for the device if it must.
bool is_real(const Array& array);

// Complex `array` with imaginary parts of +0 if the scalar `flag` holds.
Array real_if(const Array& flag, const Array& array);

// It looks through a pending real_if, whose flag is then never computed.
Array real_part(const Array& array);

// For an operation that takes no complex values. An imaginary part is an error when the result is read.
Array checked_real_part(const Array& array);

// For a function that orders real values by sign and complex ones by magnitude. It is recorded both ways, and
// the flag picks the result.
Array in_either_order(const Array& array, const std::function<Array(const Array&)>& function);

}  // namespace gpulab
