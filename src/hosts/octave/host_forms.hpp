// Gives host arrays the functions and forms that gpulab gives gpuArrays and Octave lacks, as sum(x, 'all').
#pragma once

#include <string>
#include <string_view>

#include "dispatch.hpp"

namespace gpulab::octave_host {

// Tries the host first. Only a call that it refuses is answered otherwise.
Wrapper with_host_forms(const std::string& name);

// Puts that around every function that may have such a form, but for the makers of arrays.
void install_host_forms(octave::symbol_table& symbols);

// Whether the device is running this function for host arrays. The host has refused, so it cannot fall back.
bool is_serving_host_arrays(std::string_view name);

}  // namespace gpulab::octave_host
