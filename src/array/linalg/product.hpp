// Matrix products.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// Of two floating-point matrices whose inner sizes agree. That of a matrix and its own adjoint is exactly
// Hermitian.
Array product(const Array& left, const Array& right);

// a' * a
Array gram_of(const Array& a);

// The same page by page, where the other dimensions agree or are 1.
Array page_product(const Array& left, const Array& right);

// The pages that implicit expansion gives, each 1x1.
Shape expanded_pages(std::string_view name, const Shape& first, const Shape& second);

}  // namespace gpulab
