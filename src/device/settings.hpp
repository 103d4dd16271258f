// Reads the environment variables that set up a device.
#pragma once

#include <cstddef>
#include <optional>

namespace gpulab {

// A count of bytes with an optional K, M or G (powers of 1024). Anything else is an error.
std::optional<std::size_t> size_setting(const char* name);

// A whole number from 1. Anything else is an error.
std::optional<std::size_t> count_setting(const char* name);

// The smaller of `bytes` and GPULAB_MEMORY_LIMIT.
std::size_t within_memory_limit(std::size_t bytes);

}  // namespace gpulab
