// The programs and folders that one build uses. Everything after this point is computed from it alone.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "build/input_facts.hpp"
#include "build/options.hpp"
#include "toolchain/mex_host.hpp"
#include "toolchain/nvcc.hpp"

namespace gpulab::build {

struct Toolchain {
  MexHost host;
  Target target = Target::cpu;
  std::filesystem::path root;     // gpulab's own bin/, include/ and lib/
  std::filesystem::path scratch;  // where objects are kept between builds
  std::filesystem::path c_compiler;
  std::filesystem::path cpp_compiler;
  bool is_clang = false;
  bool static_cpp_runtime = false;  // the interpreter loads a C++ library of its own, which may be too old
  Nvcc nvcc;                        // for the CPU device, at most the toolkit's folders
  Words architectures;              // nvcc's flags
  std::set<std::string> libraries;  // on Linux, those that the inputs point to and this machine has
  Words notes;                      // choices that the user should hear of
};

// The target is that of --target, else of what only nvcc can make, else of GPULAB_DEVICE, else the GPU if
// there is one.
Toolchain find_toolchain(const Options& options, const InputFacts& facts, const MexHost& host);

}  // namespace gpulab::build
