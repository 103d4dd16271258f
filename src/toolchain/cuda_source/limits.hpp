// The sizes past which the readers of CUDA source and PTX refuse their input.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/error.hpp"

namespace gpulab::source {

constexpr std::size_t max_source_bytes = std::size_t{16} << 20;  // with the user's headers
constexpr std::size_t max_ptx_bytes = std::size_t{256} << 20;
constexpr std::size_t max_expansion_bytes = std::size_t{16} << 20;  // all that macros produce, at any stage
constexpr std::size_t max_nesting = 64;  // of includes, conditions, macro calls, namespaces, type names
constexpr std::size_t max_parameters = 1024;
constexpr std::size_t max_header_choices = 65536;
constexpr std::size_t max_name_bytes = 4096;

// `what` completes "more than LIMIT ...".
inline void require_within(std::size_t amount, std::size_t limit, std::string_view what) {
  if (amount > limit) fail("kernels:limit", "cannot read code with more than {} {}", limit, what);
}

}  // namespace gpulab::source
