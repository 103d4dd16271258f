// Eigenvalues and eigenvectors of square matrices that are not empty.
#pragma once

#include <optional>

#include "runtime/array.hpp"

namespace gpulab {

// Whether a routine may work in its matrix's memory. It can fail after it has written, so only a caller
// that reads the results at once, and drops them on an error, can spare that.
enum class Spare : std::uint8_t { no, yes };

struct Eigensystem {
  Array values;
  std::optional<Array> vectors;
};

// The values are real and ascend. `a` is finite.
Eigensystem hermitian_eigensystem(const Array& a, bool vectors, Spare spare = Spare::no);

// Real wherever the host's results are, so it waits for the device. Refuses Inf and NaN.
Eigensystem eigensystem(std::string_view name, const Array& a, bool vectors);

// The two halves of that: the first refuses Inf and NaN, and waits.
bool is_finite_hermitian(std::string_view name, const Array& a);
Eigensystem scaled_eigensystem(const Array& a, bool hermitian, bool vectors);

// Of a * x = value * b * x. It declines unless both are Hermitian and `b` is positive definite.
Eigensystem definite_pencil(std::string_view name, const Array& a, const Array& b, bool vectors);

// It declines those of a defective matrix.
Array left_vectors(const Array& right);

}  // namespace gpulab
