// The element types' names in device code, where kernels/types.cuh defines them.
#pragma once

#include <string_view>

#include "core/element_type.hpp"

namespace gpulab {

constexpr std::string_view device_type_name(ElementType type) {
  constexpr std::string_view names[] = {"bool",   "int8",           "int16",          "int32",  "int64",
                                        "uint8",  "uint16",         "uint32",         "uint64", "float",
                                        "double", "Complex<float>", "Complex<double>"};
  return names[static_cast<std::size_t>(type)];
}

}  // namespace gpulab
