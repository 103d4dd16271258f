#include "device/selection.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/host.hpp"
#include "device/card_choice.hpp"
#include "device/card_facts.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/cuda/cuda.hpp"
#include "device/device.hpp"
#include "toolchain/locations.hpp"
#include "trace/counters.hpp"

namespace gpulab {
namespace {

Device* started = nullptr;
int selected = 0;

std::optional<DeviceKind> requested_kind() {
  const std::string name = environment_variable("GPULAB_DEVICE");
  if (name.empty()) return std::nullopt;
  if (name == "cpu") return DeviceKind::cpu;
  if (name == "cuda") return DeviceKind::cuda;
  fail("device:badSetting", "GPULAB_DEVICE must be cpu or cuda, or unset; got '{}'", name);
}

void start_device(std::optional<int> card) {
  const auto requested = requested_kind();
  if (requested == DeviceKind::cpu) {
    started = make_cpu_device().release();
    return;
  }
  const cuda::CardCount& gpus = cuda::card_count();
  if (gpus.count > 0) {
    selected = card ? *card : choose_card(gpus.count);
    claim_card(selected);
    started = cuda::make_device(selected).release();
    return;
  }
  if (requested) fail("device:noGpu", "GPULAB_DEVICE is cuda, but {}", gpus.why_none);
  started = make_cpu_device().release();
  host().print(fmt::format("gpulab: using the CPU device, because {}\n", gpus.why_none));
}

}  // namespace

Device& device() {
  if (started == nullptr) [[unlikely]]
    start_device(std::nullopt);
  return *started;
}

bool has_device_started() { return started != nullptr; }

int device_count() { return requested_kind() == DeviceKind::cpu ? 1 : cuda::card_count().count; }

int selected_card() {
  device();
  return selected;
}

int selectable_cards() {
  const bool is_cpu = started != nullptr && started->properties().kind == DeviceKind::cpu;
  return is_cpu ? 1 : std::max(device_count(), 1);
}

CardFacts facts_of_card(int index) {
  const bool is_gpu = started != nullptr
                          ? started->properties().kind == DeviceKind::cuda
                          : requested_kind() != DeviceKind::cpu && cuda::card_count().count > 0;
  return is_gpu ? cuda::query_facts(index) : CardFacts{device().properties()};
}

void select_card(int index) {
  if (started == nullptr) start_device(index);
  if (index == selected) return;
  if (counters().bytes_in_use > 0) {
    fail("device:inUse",
         "cannot leave GPU {}, where plug-ins, views or sparse factors still hold {} bytes. Unload, close or "
         "clear them first",
         selected + 1, counters().bytes_in_use);
  }
  cuda::move_device(index);
  claim_card(selected = index);
}

}  // namespace gpulab
