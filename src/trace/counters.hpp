// The running totals behind gpulab.stats().
#pragma once

#include <cstdint>

namespace gpulab {

struct Counters {
  std::int64_t launches = 0;    // kernels and library routines
  std::int64_t compiles = 0;    // runs of a compiler
  std::int64_t cache_hits = 0;  // kernels read from the disk cache instead
  std::int64_t fallbacks = 0;
  std::int64_t records = 0;  // of expressions in compiled functions
  std::int64_t replays = 0;
  std::int64_t bytes_in_use = 0;
  std::int64_t peak_bytes = 0;
  std::int64_t uploaded_bytes = 0;
  std::int64_t downloaded_bytes = 0;
};

Counters& counters();

}  // namespace gpulab
