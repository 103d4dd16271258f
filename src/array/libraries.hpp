// The device code in kernels/, for expressions to name as their library.
#pragma once

#include "ir/scalar_op.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view numbers_cuh, special_cuh, integers_cuh, complex_math_cuh, reducers_cuh,
    random_cuh;
}

inline constexpr DeviceLibrary numbers_library{&embedded::numbers_cuh};
inline constexpr DeviceLibrary special_library{&embedded::special_cuh, &numbers_library};
inline constexpr DeviceLibrary integers_library{&embedded::integers_cuh, &numbers_library};
inline constexpr DeviceLibrary complex_math_library{&embedded::complex_math_cuh, &special_library};
inline constexpr DeviceLibrary reducers_library{&embedded::reducers_cuh, &numbers_library};
inline constexpr DeviceLibrary random_library{&embedded::random_cuh};

}  // namespace gpulab
