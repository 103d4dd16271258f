// Finds the functions of cuBLAS, cuSOLVER and cuSPARSE, and gives arguments the form that they take.
#pragma once

#include <cctype>
#include <climits>

#include "core/error.hpp"
#include "device/cuda/api/cublas.hpp"
#include "device/numerics/dense.hpp"
#include "device/shared_library.hpp"

// A function is found at its first call, so that an older library lacks only what it lacks.
#define GPULAB_FUNCTION_IN(library, name)                                  \
  [] {                                                                     \
    static const auto function = (library).find<decltype(&(name))>(#name); \
    return function;                                                       \
  }()

namespace gpulab::cuda {

// The routine of `type` whose name is PREFIX, the type's letter, and NAME. The four differ only in what
// their pointers point at, so callers declare each as the real double one, and pass `elements`.
template <class Pointer>
Pointer typed_routine(const SharedLibrary& library, std::string_view prefix, ElementType type,
                      std::string_view name) {
  const auto letter = static_cast<char>(std::toupper(routine_letter(type)));
  return library.find<Pointer>(fmt::format("{}{}{}", prefix, letter, name).c_str());
}

inline double* elements(const void* data) { return static_cast<double*>(const_cast<void*>(data)); }

// These serve as real and as complex scalars.
alignas(16) inline constexpr double zero_scalar[] = {0, 0};

inline const double* unit_scalar(ElementType type) {
  alignas(16) static constexpr float in_single[] = {1, 0};
  alignas(16) static constexpr double in_double[] = {1, 0};
  return is_single(type) ? elements(in_single) : in_double;
}

inline cudaDataType data_type(ElementType type) {
  if (is_complex(type)) return is_single(type) ? CUDA_C_32F : CUDA_C_64F;
  return is_single(type) ? CUDA_R_32F : CUDA_R_64F;
}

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
