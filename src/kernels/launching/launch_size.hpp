// The sizes of a launch's grid and block: as the user set them, or else chosen from the arguments.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "kernels/launching/kernel_instance.hpp"
#include "runtime/launch.hpp"

namespace gpulab {

using Triple = std::array<std::int64_t, 3>;

struct LaunchSettings {
  std::optional<Triple> block;
  std::optional<Triple> grid;
  std::optional<Triple> threads;  // what the grid must cover
  std::int64_t shared_bytes = 0;

  bool operator==(const LaunchSettings&) const = default;
};

// These throw for what the kernel or the device cannot take.
void check_block(const Triple& block, std::string_view kernel, int max_threads);
void check_grid(const Triple& grid, std::string_view kernel);
void check_shared_bytes(std::int64_t bytes, const KernelInstance& instance);

// Empty if there is no thread to run.
std::optional<LaunchShape> launch_shape(const LaunchSettings& settings, KernelInstance& instance,
                                        std::span<const LaunchArgument> arguments);

}  // namespace gpulab
