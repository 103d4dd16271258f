// The device's own clock, by which a profile times its work.
#pragma once

#include "trace/timeline.hpp"

namespace gpulab {

trace::Timeline& device_timeline();

}  // namespace gpulab
