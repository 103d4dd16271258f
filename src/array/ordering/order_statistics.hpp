// Values at given ranks of each line. A complex type goes by magnitude.
#pragma once

#include <utility>

#include "runtime/array.hpp"

namespace gpulab {

// The elements on either side of one-based ranks, which need not be whole.
std::pair<Array, Array> around(const Array& sorted, const Array& ranks, std::size_t dimension);

Array median(const Array& source, std::size_t dimension, bool omit_nan = false);

// Of the nine that the host numbers.
constexpr std::int64_t usual_quantile_method = 5;

// One along `dimension` for each of the doubles `given`. NaN is left out.
Array quantiles(const Array& source, const Array& given, std::size_t dimension,
                std::int64_t method = usual_quantile_method);

// The first and the third.
Array quartiles_of(const Array& source, std::size_t dimension);

}  // namespace gpulab
