// The seam's arguments as cuBLAS and cuSOLVER take them.
#pragma once

#include <cctype>
#include <climits>

#include "core/error.hpp"
#include "device/cuda/api/cublas.hpp"
#include "device/factorisations.hpp"
#include "device/shared_library.hpp"

namespace gpulab::cuda {

// The routine of `type` whose name is PREFIX, the type's letter, and NAME. The four differ only in what
// their pointers point at, so callers declare each as the real double one, and pass `elements`.
template <class Routine>
Routine typed_routine(const SharedLibrary& library, std::string_view prefix, ElementType type,
                      std::string_view name) {
  const auto letter = static_cast<char>(std::toupper(routine_letter(type)));
  return library.find<Routine>(fmt::format("{}{}{}", prefix, letter, name).c_str());
}

inline double* elements(const void* data) { return static_cast<double*>(const_cast<void*>(data)); }

inline cublasOperation_t operation(Transpose transpose, ElementType type) {
  if (transpose == Transpose::none) return CUBLAS_OP_N;
  return transpose == Transpose::conjugate && is_complex(type) ? CUBLAS_OP_C : CUBLAS_OP_T;
}

inline cublasFillMode_t fill_mode(Triangle triangle) {
  return triangle == Triangle::upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
}

// For the routines that have no 64-bit form.
inline int narrow(std::int64_t size) {
  if (size > INT_MAX) {
    fail("device:tooLarge", "this factorisation on the GPU takes up to {} elements, got {}", INT_MAX, size);
  }
  return static_cast<int>(size);
}

}  // namespace gpulab::cuda
