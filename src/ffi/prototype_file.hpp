// Prototype files: functions in the language that return a header's declarations, and need no libclang.
#pragma once

#include <span>

#include "ffi/call_value.hpp"
#include "ffi/library.hpp"

namespace gpulab::ffi {

// `name` may have a folder, and need not end in ".m". `text` is what `library` was loaded from.
void write_prototype_file(const std::string& name, const std::string& text, const Library& library);

// The declarations' text, given what a prototype file returned. The file may also be one of MATLAB's.
std::string text_from_prototypes(std::span<const CallValue> outputs);

}  // namespace gpulab::ffi
