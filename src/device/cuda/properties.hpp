// Asks the driver about a card.
#pragma once

#include "device/cuda/api/driver.hpp"
#include "device/device.hpp"

namespace gpulab::cuda {

DeviceProperties properties_of(CUdevice card);

// 90 for a card of compute capability 9.0.
inline int capability_of(const DeviceProperties& card) {
  return card.compute_major * 10 + card.compute_minor;
}

}  // namespace gpulab::cuda
