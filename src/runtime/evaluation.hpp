// Starts pending work. An exception leaves every array as it was, or evaluated.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/array.hpp"
#include "runtime/node.hpp"

namespace gpulab {

// Starts the work behind `array`.
void evaluate(const Array& array);

// The same for several, which may then share kernels.
void evaluate(std::span<const Array> arrays);

// Starts the work behind every array, then waits for the device. An array whose every element a
// later result computes may stay pending.
void evaluate_all_and_wait();

// Hands the device all the work that has been started, but evaluates nothing more. Call it before code that
// uses the device without going through gpulab, and before reading the counters.
void send_started_work();

// Every array loses its elements, and the device gives back what it had cached.
void reset_arrays();

// If memory runs out, evaluates what frees some and tries once more.
Buffer allocate_under_pressure(std::size_t bytes);

// `drop` is called when memory is short, and before memory is counted. It gives back arrays that are kept
// only to save work.
void add_cache_dropper(void (*drop)());
void drop_kept_arrays();

}  // namespace gpulab
