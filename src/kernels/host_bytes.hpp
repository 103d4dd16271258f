// The elements of a value as bytes in the host's memory, for passing to compiled code.
#pragma once

#include <string>

#include "builtins/value.hpp"
#include "runtime/launch.hpp"

namespace gpulab {

// As they lie in memory. Text gives one byte for each character.
std::string bytes_of(const Value& value);

// These round and saturate, as the language's conversions do.
Scalar converted(const Scalar& value, ElementType type);
ValueBytes converted_bytes(const Value& value, ElementType type);

}  // namespace gpulab
