// One of gpulab's own kernels. It compiles beside the interpreter, from when it is made until it is needed.
#pragma once

#include <memory>
#include <string>

#include "device/device.hpp"

namespace gpulab {

class GeneratedKernel {
 public:
  GeneratedKernel(std::string text, std::string entry, std::string name);

  // Whether `compiled` has no compiler to wait for, other than one that it starts itself.
  bool is_ready() const;

  Kernel& compiled();

 private:
  std::string text_;
  std::string entry_;
  std::string name_;
  std::weak_ptr<Compiling> compiling_;
  std::unique_ptr<Kernel> kernel_;
};

}  // namespace gpulab
