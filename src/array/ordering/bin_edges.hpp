// Chooses round edges for a histogram whose caller gave none.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "runtime/array.hpp"

namespace gpulab {

// At most one of `count` and `width` is set, and either overrides `method`.
struct EdgeRequest {
  std::int64_t count = 0;
  double width = 0;
  std::string_view method = "auto";  // or scott, fd, integers, sturges or sqrt
  std::optional<std::pair<double, double>> limits = {};
};

// A row, single if `values` is, that covers their finite ones or else the limits. It waits for the device.
Array choose_edges(const Array& values, const EdgeRequest& request);

}  // namespace gpulab
