// Checks the values of a call against a kernel's parameters, and converts them.
#pragma once

#include <span>
#include <string_view>

#include "builtins/value.hpp"
#include "kernels/launching/kernel_instance.hpp"
#include "runtime/launch.hpp"

namespace gpulab {

// Throws before it converts anything, so a wrong call starts no work.
std::vector<LaunchArgument> bind_arguments(const KernelInstance& instance, std::span<const Value> arguments);

[[noreturn]] void reject_count(std::string_view kernel, std::string_view parameter_list, std::size_t expected,
                               std::size_t given);

}  // namespace gpulab
