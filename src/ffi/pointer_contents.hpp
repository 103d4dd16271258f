// Reads and writes the memory behind a lib.pointer or libstruct, with errors that name the operation.
#pragma once

#include <span>
#include <string>

#include "ffi/pointer.hpp"

namespace gpulab::ffi {

CallValue value_of(const Pointer& pointer);
void set_value(Pointer& pointer, const CallValue& value);

// How many of `names` lead through nested structs from what `pointer` points to.
std::size_t field_depth(const Pointer& pointer, std::span<const std::string> names);
CallValue field_of(const Pointer& pointer, std::span<const std::string> path);
void set_field(Pointer& pointer, std::span<const std::string> path, const CallValue& value);

// A copy of the memory, whether that is on the device or the host.
Array copy_to_array(const Pointer& pointer);

}  // namespace gpulab::ffi
