// Lists the true elements of a mask.
#include "device/cuda/cub.hpp"
#include "device/numerics/dispatch.hpp"
#include "device/numerics/ordering.hpp"

namespace gpulab {
namespace cuda {

static void select_positions(const bool* mask, std::int64_t count, ElementType type, void* positions) {
  as_one_launch("select", [&] {
    run_cub_once(cub().gpulab_cub_select_positions, mask, count, cub_type(type), positions);
  });
}

}  // namespace cuda

namespace cpu {

template <class Position>
static void select_as(const bool* mask, std::int64_t count, void* positions) {
  auto* next = static_cast<Position*>(positions);
  for (std::int64_t position = 0; position < count; ++position) {
    if (mask[position]) *next++ = static_cast<Position>(position);
  }
}

static void select_positions(const bool* mask, std::int64_t count, ElementType type, void* positions) {
  as_one_launch("select", [&] {
    (type == ElementType::uint32 ? select_as<std::uint32_t> : select_as<std::int64_t>)(mask, count,
                                                                                       positions);
  });
}

}  // namespace cpu

void numerics::select_positions(const bool* mask, std::int64_t count, ElementType type, void* positions) {
  for_device(cuda::select_positions, cpu::select_positions)(mask, count, type, positions);
}

}  // namespace gpulab
