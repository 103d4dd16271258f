// Compiles CUDA C++ for a GPU with NVRTC.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device/device.hpp"

namespace gpulab::cuda {

// sm_90 for a card of capability 90. For a card newer than NVRTC, the latest compute_NN: the driver
// translates that PTX.
std::string architecture_for(int capability);

// 12040 for 12.4, or 0 if there is no NVRTC.
int compiler_version();

// Pays NVRTC's start-up cost, that of about four kernels. It may run on any thread.
void warm_up_compiler(int capability);

// Goes through the disk cache.
std::string compile_for_gpu(const KernelSource& source, std::string_view architecture);

std::weak_ptr<Compiling> start_compile_for_gpu(const KernelSource& source, std::string_view architecture);

struct Compilation {
  struct Header {
    std::string name;
    std::string text;
  };

  std::string text;
  std::string file;     // the name that the compiler's messages give it
  std::string subject;  // what the error calls it
  std::vector<std::string> options;
  std::vector<Header> headers = {};
  std::vector<std::string> names = {};  // addresses of kernels and variables, as C++ expressions
  std::string header_digest = {};       // stands for the headers that are read from disk
};

struct Compiled {
  std::string code;
  std::vector<std::string> names;  // as they are in the code
};

Compiled compile_for_gpu(const Compilation& job, std::string_view architecture);

}  // namespace gpulab::cuda
