// Running sums.
#include <functional>
#include <numeric>

#include "device/cuda/cub.hpp"
#include "device/numerics/dispatch.hpp"
#include "device/numerics/ordering.hpp"

namespace gpulab {
namespace cuda {

static void inclusive_sum(ElementType type, const void* input, void* output, std::int64_t count) {
  as_one_launch("scan",
                [&] { run_cub_once(cub().gpulab_cub_inclusive_sum, cub_type(type), input, output, count); });
}

}  // namespace cuda

namespace cpu {

// A serial sum of singles would stop growing at 2^24 terms, which a GPU's does not.
template <class Element, class Total>
static void sum_in(const void* input, void* output, std::int64_t count) {
  const auto* elements = static_cast<const Element*>(input);
  std::transform_inclusive_scan(elements, elements + count, static_cast<Element*>(output), std::plus<Total>(),
                                [](Element element) -> Total { return element; });
}

static void inclusive_sum(ElementType type, const void* input, void* output, std::int64_t count) {
  as_one_launch("scan", [&] {
    switch (type) {
      case ElementType::int64: sum_in<std::uint64_t, std::uint64_t>(input, output, count); break;
      case ElementType::float32: sum_in<float, double>(input, output, count); break;
      default: sum_in<double, double>(input, output, count);
    }
  });
}

}  // namespace cpu

void numerics::inclusive_sum(ElementType type, const void* input, void* output, std::int64_t count) {
  for_device(cuda::inclusive_sum, cpu::inclusive_sum)(type, input, output, count);
}

}  // namespace gpulab
