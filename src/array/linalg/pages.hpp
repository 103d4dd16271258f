// The pages of an array, which are its matrices along the dimensions past the second, and their linear
// systems.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// The page of `a` that implicit expansion pairs with number `index` of `pages`.
Array page_of(const Array& a, const Shape& pages, std::int64_t index);

Array with_page(const Array& a, std::int64_t index, const Array& page);

// a \ b for each of `pages`, and inv(a). With `warns`, a singular page gets the host's warning.
Array page_solution(const Array& a, const Array& b, const Shape& pages, bool warns);
Array page_inverse(const Array& a, bool warns);

// Exact, of square pages.
Array page_rcond(const Array& a);

}  // namespace gpulab
