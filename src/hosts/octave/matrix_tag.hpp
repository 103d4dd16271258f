// The type that matrix_type can tag a host matrix with, which the device does not keep.
#pragma once

#include <octave/oct.h>

namespace gpulab::octave_host {

// The device finds a structure from the elements. So only a tag that they belie would change an answer, and
// that is an error.
void refuse_false_tag(const octave_base_value& value);

}  // namespace gpulab::octave_host
