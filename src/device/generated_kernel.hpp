// One of gpulab's own kernels, which can be launched while it is still being compiled.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "device/device.hpp"

namespace gpulab {

// The backlog refers to it, so it must never be destroyed.
class GeneratedKernel {
 public:
  enum class Origin : std::uint8_t { gpulab, user };

  // Code that came from the user is compiled at once, so that a mistake in it spoils no other work.
  GeneratedKernel(std::string text, std::string entry, std::string name, Origin origin = Origin::gpulab);

  // The address and the size of each parameter's value.
  void launch(const LaunchShape& shape, std::span<void* const> arguments, std::span<const std::size_t> sizes);

 private:
  Kernel& compiled();

  std::string text_;
  std::string entry_;
  std::string name_;
  std::weak_ptr<Compiling> compiling_;
  std::unique_ptr<Kernel> kernel_;
};

}  // namespace gpulab
