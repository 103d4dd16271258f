#include "kernels/abi/values.hpp"

#include <gpulab/abi.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "device/device.hpp"

namespace gpulab {

static_assert(GPULAB_CUDA == static_cast<int>(DeviceKind::cuda));
static_assert(GPULAB_INT8 == static_cast<int>(ElementType::int8) &&
              GPULAB_UINT8 == static_cast<int>(ElementType::uint8) &&
              GPULAB_FLOAT32 == static_cast<int>(ElementType::float32) &&
              GPULAB_COMPLEX128 == static_cast<int>(ElementType::complex128));

ElementType element_type_of(std::int32_t code) {
  if (code < 0 || code > GPULAB_COMPLEX128) fail("kernels:badType", "{} is not an element type", code);
  return static_cast<ElementType>(code);
}

void require_device(std::int32_t wanted) {
  if (wanted == static_cast<std::int32_t>(device().properties().kind)) return;
  if (wanted == GPULAB_CPU) {
    fail("kernels:wrongDevice",
         "this code was built for the CPU device, but gpuArrays are on the GPU. Rebuild it with mexcuda, or "
         "start with GPULAB_DEVICE=cpu");
  }
  fail("kernels:wrongDevice",
       "this code was built for a GPU, but gpuArrays are on the CPU device. Rebuild it with mexcuda "
       "--target=cpu, or run it on a GPU");
}

Shape shape_of(std::uint64_t rank, const std::uint64_t* extents) {
  if (rank > max_dimensions)
    fail("kernels:badSize", "an array has at most {} dimensions, got {}", max_dimensions, rank);
  if (rank > 0 && extents == nullptr)
    fail("kernels:badSize", "the list of {} dimensions is a null pointer", rank);
  Extents sizes(extents, extents + rank);
  for (const std::int64_t size : sizes) {
    if (size < 0) fail("kernels:badSize", "a dimension cannot be negative, got {}", size);
  }
  if (rank < 2) sizes.resize(2, rank == 0 ? 0 : 1);
  return Shape(std::move(sizes));
}

}  // namespace gpulab
