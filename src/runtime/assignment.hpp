// Assignment to part of an array, in place whenever nothing else wants the old elements.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// `target` with the elements that `region` picks replaced by `value`'s, in order. `region` picks at
// least one element and none twice; `value` has the target's type and as many elements, or one.
Array assign(const Array& target, const Layout& region, const Array& value);

// The same at `positions`, which are int64, zero-based and in range. Where one repeats, so must its value.
Array assign_at(const Array& target, const Array& positions, const Array& value);

}  // namespace gpulab
