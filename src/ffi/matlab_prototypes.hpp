// Reads the prototype files that MATLAB's own loadlibrary writes, which some projects ship.
#pragma once

#include <span>

#include "ffi/call_value.hpp"

namespace gpulab::ffi {

// `outputs` are the file's methodinfo, structs and enuminfo. Such a file does not say what is const.
std::string text_from_matlab(std::span<const CallValue> outputs);

}  // namespace gpulab::ffi
