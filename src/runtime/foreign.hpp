// Hands device pointers to code that gpulab did not write.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// Evaluates `array` and everything pending that reads it, waits for the device, and raises any error
// found while computing it. Foreign code may write through the pointer even where it should not;
// only copies and reshapes of `array` see that. Null if the array is empty.
void* expose(const Array& array);

// For code that keeps its word and works on the main stream, so that nothing need wait. Writing first gives
// `array` elements of its own if another Array shares them.
const void* lend_for_reading(const Array& array);
void* lend_for_writing(Array& array);

// A stored array whose elements are not set.
Array allocate_array(ElementType type, Shape shape);

// Foreign code may reset the device, which would lose flags and work that have not finished.
void before_foreign_code();

}  // namespace gpulab
