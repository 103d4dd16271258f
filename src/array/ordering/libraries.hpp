// The device code in this folder's kernels/.
#pragma once

#include "array/libraries.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view sort_keys_cuh, sort_lines_cuh, sorted_search_cuh, scan_rules_cuh,
    scan_lines_cuh, bin_rules_cuh, fill_bins_cuh, order_statistics_cuh, random_permutation_cuh;
}

inline constexpr DeviceLibrary sort_keys_library{&embedded::sort_keys_cuh, &numbers_library};
inline constexpr DeviceLibrary sort_lines_library{&embedded::sort_lines_cuh};
inline constexpr DeviceLibrary sorted_search_library{&embedded::sorted_search_cuh, &numbers_library};
inline constexpr DeviceLibrary scan_rules_library{&embedded::scan_rules_cuh, &integers_library};
inline constexpr DeviceLibrary scan_lines_library{&embedded::scan_lines_cuh, &scan_rules_library};
inline constexpr DeviceLibrary bin_rules_library{&embedded::bin_rules_cuh};
inline constexpr DeviceLibrary fill_bins_library{&embedded::fill_bins_cuh, &bin_rules_library};
inline constexpr DeviceLibrary order_statistics_library{&embedded::order_statistics_cuh, &numbers_library};
inline constexpr DeviceLibrary random_permutation_library{&embedded::random_permutation_cuh};

}  // namespace gpulab
