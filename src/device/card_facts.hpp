// All that gpuDevice tells of a card, which need not be the selected one.
#pragma once

#include <string>

#include "device/device.hpp"

namespace gpulab {

// The defaults are the CPU device's.
struct CardFacts {
  DeviceProperties properties;  // but for the toolkit's version
  std::string uuid = {};
  std::string graphics_driver = {};  // as "550.54.15"; empty without the driver's management library
  int single_double_ratio = 2;       // a vector register holds twice as many singles
  bool overlaps_transfers = false;
  bool maps_host_memory = true;
};

// `index` is below selectable_cards(). It starts no context on a GPU.
CardFacts facts_of_card(int index);

namespace cuda {
CardFacts query_facts(int index);
}

}  // namespace gpulab
