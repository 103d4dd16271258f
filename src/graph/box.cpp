#include "graph/box.hpp"

#include <numeric>

#include "device/generated_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view copy_outside_cuh;
}

std::optional<Box> Box::of(const Layout& region, std::int64_t count) {
  const auto& axes = region.axes();
  if (axes.empty() || axes.size() > max_rank || axes[0].stride != 1) return std::nullopt;
  Box box;
  box.rank = std::ssize(axes);
  std::int64_t slower_inside = region.count();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const auto [inside, stride] = axes[axis];
    const std::int64_t next_stride = axis + 1 < axes.size() ? axes[axis + 1].stride : count;
    if (next_stride <= 0 || next_stride % stride != 0) return std::nullopt;
    box.extent[axis] = next_stride / stride;
    box.first[axis] = region.offset() / stride % box.extent[axis];
    box.inside[axis] = inside;
    if (box.first[axis] + inside > box.extent[axis]) return std::nullopt;
    slower_inside /= inside;
    box.slab_count[axis] = stride * (box.extent[axis] - inside) * slower_inside;
  }
  return box;
}

void Box::copy_outside(void* destination, const void* source, ElementType type) const {
  constexpr unsigned threads = 256;
  const std::int64_t outside = std::accumulate(slab_count.begin(), slab_count.end(), std::int64_t{0});
  if (outside == 0) return;
  static auto* const kernel =
      new GeneratedKernel(std::string(embedded::copy_outside_cuh), "copy_outside", "");
  auto element_bytes = static_cast<int>(size_of(type));
  Box box = *this;
  const std::array<void*, 4> arguments = {static_cast<void*>(&destination), static_cast<void*>(&source),
                                          &element_bytes, &box};
  kernel->launch({{static_cast<unsigned>((outside + threads - 1) / threads), 1, 1}, {threads, 1, 1}},
                 arguments, std::array{sizeof destination, sizeof source, sizeof element_bytes, sizeof box});
}

}  // namespace gpulab
