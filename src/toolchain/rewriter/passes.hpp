// The steps that turn CUDA C++ into C++. What they insert is defined in gpulab/cpu/program.hpp.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "toolchain/cuda_source/syntax.hpp"

namespace gpulab::rewriter {

using source::At;
using source::Source;

// The definition of a __global__ or __device__ function.
struct DeviceFunction {
  At qualifier = 0;
  At open = 0;  // the braces of its body
  At close = 0;
  bool is_kernel = false;
  bool is_host_too = false;
};

std::vector<DeviceFunction> find_device_functions(const Source& source);

void refuse_unsupported(const Source& source, std::span<const DeviceFunction> functions);
[[noreturn]] void refuse(const Source& source, At at, std::string_view feature);

// Throws "build:compile" for what is not valid CUDA, such as a kernel that calls a host function.
void enforce_nvcc_rules(const Source& source);

// Qualifiers, shared memory and device variables.
void rewrite_declarations(Source& source);

// Makes each kernel launch its own body, and adapts what device code calls.
void rewrite_functions(Source& source, std::span<const DeviceFunction> functions);

// kernel<<<...>>>(...)
void rewrite_launches(Source& source, std::span<const DeviceFunction> functions);
bool opens_launch(const Source& source, At at);

enum class Storage : std::uint8_t { constant_memory, host_memory };

// texture<...> name;  becomes a variable of gpulab/compatibility/texture_references.hpp. It is the last pass.
void rewrite_texture_references(Source& source, Storage storage);

}  // namespace gpulab::rewriter
