#include "device/timeline.hpp"

#include "device/cuda/cuda.hpp"
#include "device/device.hpp"

namespace gpulab {

trace::Timeline& device_timeline() {
  static auto* const of_host = new trace::Timeline;
  return device().properties().kind == DeviceKind::cuda ? cuda::timeline() : *of_host;
}

}  // namespace gpulab
