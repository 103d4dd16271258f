// The precision in which the arguments of convolutions, filters and interpolation meet.
#pragma once

#include <cstdint>
#include <span>

#include "builtins/value.hpp"

namespace gpulab {

// Single if any of `values` is, and otherwise double.
ElementType precision_of(std::span<const Value> values);

// In `precision`, and complex only if it was.
Array in_precision(const Value& value, ElementType precision);

}  // namespace gpulab
