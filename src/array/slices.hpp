// Parts of an array along one dimension, and its simplest reshapes. None copies an element.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// `count` slices of `array` along `dimension`, from zero-based `first` by `step`, as a view.
Array slice(const Array& array, std::size_t dimension, std::int64_t first, std::int64_t count,
            std::int64_t step = 1);

// Zero-based int64 subscripts that run along `dimension`, and are 1 long in the others.
Array subscripts_along(std::size_t dimension, std::int64_t count);

inline Array as_column(const Array& array) { return array.reshaped({array.count(), 1}); }
inline Array as_row(const Array& array) { return array.reshaped({1, array.count()}); }

Array reversed(const Array& array, std::size_t dimension);

}  // namespace gpulab
