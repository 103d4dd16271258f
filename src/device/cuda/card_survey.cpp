// What can be learned of a card without starting a context on it.
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "device/card_facts.hpp"
#include "device/cuda/cuda.hpp"
#include "device/cuda/driver.hpp"
#include "device/cuda/properties.hpp"

namespace gpulab::cuda {
namespace {

// NVML comes with the driver, but its header is not in every toolkit. Each function gives 0 for success.
struct Nvml {
  struct Memory {
    unsigned long long total, free, used;
  };

  SharedLibrary library{"libnvidia-ml.so.1", "comparing cards"};
  int (*find_card)(const char*, void**) = library.find<decltype(find_card)>("nvmlDeviceGetHandleByUUID");
  int (*measure)(void*, Memory*) = library.find<decltype(measure)>("nvmlDeviceGetMemoryInfo");
  bool has_started = library.find<int (*)()>("nvmlInit_v2")() == 0;
};

const Nvml& management() {
  static const Nvml nvml;
  return nvml;
}

std::string graphics_driver_version() try {
  std::array<char, 96> text = {};
  const auto ask = management().library.find<int (*)(char*, unsigned)>("nvmlSystemGetDriverVersion");
  return management().has_started && ask(text.data(), text.size()) == 0 ? text.data() : "";
} catch (const Error&) {
  return "";
}

}  // namespace

CUdevice card_at(int index) {
  CUdevice card = 0;
  check(driver().cuDeviceGet(&card, index), "opening the GPU");
  return card;
}

std::string uuid_of(int index) {
  CUuuid uuid = {};
  check(driver().cuDeviceGetUuid(&uuid, card_at(index)), "identifying the GPU");
  const std::span bytes(reinterpret_cast<const unsigned char*>(uuid.bytes), sizeof uuid.bytes);
  std::string text = fmt::format("{:02x}", fmt::join(bytes, ""));
  for (const std::size_t dash : {20, 16, 12, 8}) text.insert(dash, 1, '-');
  return "GPU-" + text;
}

std::optional<std::size_t> free_bytes_on(const std::string& uuid) try {
  const Nvml& nvml = management();
  void* card = nullptr;
  Nvml::Memory memory = {};
  if (!nvml.has_started || nvml.find_card(uuid.c_str(), &card) != 0 || nvml.measure(card, &memory) != 0)
    return std::nullopt;
  return memory.free;
} catch (const Error&) {
  return std::nullopt;
}

CardFacts query_facts(int index) {
  const CUdevice card = card_at(index);
  return {
      .properties = description_of(card),
      .uuid = uuid_of(index),
      .graphics_driver = graphics_driver_version(),
      .single_double_ratio = attribute_of(card, CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO),
      .overlaps_transfers = attribute_of(card, CU_DEVICE_ATTRIBUTE_GPU_OVERLAP) != 0,
      .maps_host_memory = attribute_of(card, CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY) != 0,
  };
}

}  // namespace gpulab::cuda
