// Parts and simple forms of matrices. What can work page by page does.
#pragma once

#include "array/elementwise.hpp"
#include "device/numerics/dense.hpp"
#include "runtime/routine.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view linalg_numbers_cuh, linalg_kernels_cuh;
}

// For expressions and reducers, and for kernels written by hand.
extern const DeviceLibrary linalg_numbers_library;
extern const DeviceLibrary linalg_kernels_library;

// The floating-point type that two matrices meet in.
ElementType common_float(ElementType first, ElementType second);

double epsilon_of(ElementType type);

// `shape` with other pages.
Shape with_pages_of(const Shape& shape, std::int64_t rows, std::int64_t columns);

inline bool is_wide(const Array& a) { return a.shape()[0] < a.shape()[1]; }

Array triangle_of(const Array& a, Triangle triangle, std::int64_t diagonal = 0);
Array transposed(const Array& a);
Array adjoint(const Array& a);
Array leading_block(const Array& a, std::int64_t rows, std::int64_t columns);

// Between a matrix and its diagonal, which is a column.
Array diagonal_of(const Array& a);
Array diagonal_matrix(const Array& diagonal, std::int64_t rows, std::int64_t columns);

// `target` with `block` written from this zero-based row and column.
Array with_block(const Array& target, std::int64_t row, std::int64_t column, const Array& block);

// `a` in the first rows and columns of zeros.
Array padded(const Array& a, std::int64_t rows, std::int64_t columns);

// The largest magnitude along each dimension in which `shape` is 1; NaN wins. `a` is not empty.
Array largest_magnitude(const Array& a, const Shape& shape = {1, 1});

// Whether any element of a logical array is true. It waits for the device.
bool is_any(const Array& truths);

// What one pass over a square matrix finds.
struct Structure {
  bool upper, lower, hermitian, finite, zero_on_diagonal, positive_diagonal;
};

// It waits for the device.
Structure structure_of(const Array& square);

Dense dense_of(const Array& a);

// "name<float>"
std::string kernel_name(std::string_view name, ElementType type);

}  // namespace gpulab
