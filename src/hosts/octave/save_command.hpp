// Octave's save, for variables that hold gpuArrays and gpulab's objects.
#pragma once

#include "dispatch.hpp"

namespace gpulab::octave_host {

// A .mat file, and any format that other programs read, gets ordinary arrays. A save that fails leaves the
// old file as it was.
octave_value_list save_with_gpu_arrays(const Body& save, const octave_value_list& arguments, int outputs);

}  // namespace gpulab::octave_host
