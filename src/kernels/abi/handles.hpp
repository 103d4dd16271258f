// The arrays that compiled code holds by number.
#pragma once

#include <gpulab/abi.h>

#include "builtins/value.hpp"

namespace gpulab {

// `array` is an Array or a Sparse.
gpulab_handle make_handle(Value array);

// These throw for a handle that was released or never made, and the second also for a sparse matrix.
Value& value_of(gpulab_handle handle);
Array& array_of(gpulab_handle handle);

// The array goes when the handle has been released once more than it was retained.
void retain_handle(gpulab_handle handle);
void release_handle(gpulab_handle handle) noexcept;

// Holds a handle for as long as it lives.
class HeldHandle {
 public:
  explicit HeldHandle(Array array) : number_(make_handle(std::move(array))) {}
  explicit HeldHandle(gpulab_handle number) : number_(number) { retain_handle(number); }
  HeldHandle(HeldHandle&& other) noexcept : number_(std::exchange(other.number_, 0)) {}
  HeldHandle& operator=(HeldHandle&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~HeldHandle() { release_handle(number_); }

  gpulab_handle number() const { return number_; }

 private:
  gpulab_handle number_;
};

}  // namespace gpulab
