// The CUDA device as the rest of the layer sees it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "device/device.hpp"
#include "device/user_code.hpp"
#include "trace/timeline.hpp"

namespace gpulab::cuda {

struct CardCount {
  int count = 0;
  std::string why_none;  // completes "because ..."
};

// Asks the driver once, and starts no context.
const CardCount& card_count();

// As nvidia-smi spells it. `index` counts the visible cards from 0.
std::string uuid_of(int index);

// Starts no context. Empty where the driver's management library is missing or does not say.
std::optional<std::size_t> free_bytes_on(const std::string& uuid);

std::unique_ptr<Device> make_device(int index);

// Gives back all that the device has on its card, where no Buffer may be left, and takes that card instead.
// Kernels follow when they are next launched. After an error the device is where it was.
void move_device(int index);

// That of the main stream. The device must be a GPU.
trace::Timeline& timeline();

// After a fault that CUDA cannot recover from.
bool is_lost();

// Fails unless NVRTC compiles `source` for an architecture such as sm_90. It needs no GPU, and
// leaves the counters alone.
void check_compiles(const KernelSource& source, std::string_view architecture);

// The same for a user's source. Returns compiled names: CodeFacts::signature is the first, and its
// variable_signatures are the last.
std::vector<std::string> check_compiles(const UserSource& source, std::string_view architecture);

std::unique_ptr<UserCode> compile_user_code(const UserSource& source);

}  // namespace gpulab::cuda
