#include "device/pinned_block.hpp"

#include <new>

#include "device/cuda/context.hpp"
#include "device/device.hpp"
#include "device/huge_pages.hpp"

namespace gpulab {

std::byte* PinnedBlock::data() {
  if (memory_ == nullptr) {
    memory_ = static_cast<std::byte*>(operator new (bytes_, std::align_val_t{std::size_t{2} << 20}));
    prefer_huge_pages(memory_, bytes_);
  }
  if (device().properties().kind == DeviceKind::cuda && context_ != cuda::device_context().id()) {
    if (context_ != 0) cuda::driver().cuMemHostUnregister(memory_);  // fails if its context has gone
    cuda::driver().cuMemHostRegister(memory_, bytes_, 0);
    context_ = cuda::device_context().id();
  }
  return memory_;
}

}  // namespace gpulab
