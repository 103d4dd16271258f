// Gives each function of an .oct file the fallback, since compiled code reads only host arrays.
#pragma once

namespace octave {
class interpreter;
}

namespace gpulab::octave_host {

// For those on the path that have no method yet. One that this misses, such as a private one, reads a
// gpuArray through the value's own conversions.
void add_oct_file_fallbacks(octave::interpreter& interpreter);

}  // namespace gpulab::octave_host
