// A kernel built by the host compiler and loaded into the process.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device/cpu/emulation/grid.hpp"
#include "device/device.hpp"
#include "device/loaded_library.hpp"

namespace gpulab {

// Whatever the CPU device can launch.
class HostKernel : public Kernel {
 public:
  virtual void run(const LaunchShape& shape, void* const* arguments) = 0;
};

// `flags` name standard input, from which the compiler reads `text`. An error names `subject`. Goes through
// the disk cache.
LoadedLibrary compile_library(const std::string& text, std::vector<std::string> flags,
                              std::string_view subject);

class CpuKernel final : public HostKernel {
 public:
  explicit CpuKernel(const KernelSource& source);

  static std::weak_ptr<Compiling> start_compile(const KernelSource& source);

  void run(const LaunchShape& shape, void* const* arguments) override {
    emulation::run_grid(entry_, shape, arguments);
  }

 private:
  LoadedLibrary library_;
  emulation::Entry entry_;
};

}  // namespace gpulab
