// Real arrays have spectra with conjugate symmetry, and the reverse. These keep both exact through an FFT.
#pragma once

#include "device/device.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// The transformed dimensions, which are neighbours in memory; the fastest has `stride`.
struct Spectral {
  std::int64_t stride;
  Extents lengths;
};

// Logical scalars. They store `array`, and stop reading it at the first element that decides.
Array has_imaginary_parts(const Array& array);
Array lacks_symmetry(const Array& array, const Spectral& dimensions);

// Half of `spectrum` made the conjugate of the other half, unless the scalar `is_complex` holds.
Array symmetric_unless(const Array& is_complex, const Array& spectrum, const Spectral& dimensions);

// Few enough blocks that a kernel with nothing to do costs nothing, and enough to fill the device otherwise.
LaunchShape resident_threads(std::int64_t count);

}  // namespace gpulab
