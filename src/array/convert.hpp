// Conversions between element types, and the types that mixing two gives.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/array.hpp"

namespace gpulab {

// Rounds and saturates. A real type takes the real part; NaN as logical is an error when it is read.
Array convert(const Array& array, ElementType type);

// `type`'s class, but complex if `array` is. Fails for complex integers and logicals.
Array convert_class(std::string_view name, const Array& array, ElementType type);

// The type that holds elements of both, as in concatenation: the first integer type wins, then single.
ElementType container_type(std::string_view name, ElementType first, ElementType second);

// The floating-point type that a function computes `type` in.
constexpr ElementType float_of(ElementType type) { return is_float(type) ? type : ElementType::float64; }

inline Array as_floats(const Array& array) { return convert(array, float_of(array.type())); }

// The same elements as a separate array, which a write through a foreign pointer does not reach.
Array copy_of(const Array& array, const Shape& shape);

// The elements' real parts, as doubles on the host. Both wait for the device.
std::vector<double> read_numbers(const Array& array);
double read_number(const Array& array);

// The type in which values of both are compared: their own if they share one, and else a float.
ElementType comparison_type(ElementType first, ElementType second);

}  // namespace gpulab
