// Fourier transforms on the present device.
#pragma once

#include <array>
#include <cstdint>

#include "core/element_type.hpp"

namespace gpulab {

// A batch of unscaled complex transforms, laid out alike in input and output. With a real `type` it is
// forward, dense and out of place, and gives only the first lengths[0] / 2 + 1 elements of each line.
struct FftLayout {
  ElementType type = ElementType::complex128;
  int rank = 1;
  std::array<std::int64_t, 3> lengths = {1, 1, 1};  // fastest first; each of the first `rank` is over 1
  std::int64_t stride = 1;                          // elements between neighbours in one transform
  std::int64_t batch = 1;
  std::int64_t distance = 1;  // elements between the starts of two transforms

  bool operator==(const FftLayout&) const = default;
};

enum class FftDirection : std::uint8_t { forward, inverse };

namespace numerics {

// Pointers are device pointers. `output` may be `input`; otherwise `input` is left as it was. On a GPU it is
// a command of the stream, so a CUDA graph can replay it.
void fft(const FftLayout& layout, FftDirection direction, const void* input, void* output);

}  // namespace numerics
}  // namespace gpulab
