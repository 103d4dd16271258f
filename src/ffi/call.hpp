// Calls one function of a library: checks and converts its arguments, and collects its outputs.
#pragma once

#include <span>

#include "ffi/call_value.hpp"
#include "ffi/library.hpp"
#include "ffi/signature.hpp"

namespace gpulab::ffi {

// Returns `outputs` values, or when that is zero the first if there is one.
CallValues call(Library& library, ExportedFunction& exported, std::span<const CallValue> arguments,
                int outputs, const CallStyle& style = {});

}  // namespace gpulab::ffi
