// The indices that a kernel makes of its threads' positions, and what its code says of their ranges.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/indexing/arithmetic.hpp"

namespace gpulab::source {

struct ThreadIndex {
  enum class Kind : std::uint8_t {
    whole,   // blockIdx * blockDim + threadIdx
    tiled,   // blockIdx * tile + threadIdx
    thread,  // threadIdx alone
    block    // blockIdx alone
  };

  int axis = 0;
  Kind kind = Kind::whole;
  std::int64_t tile = 0;                // 0 if it is a template's parameter
  bool is_looped = false;               // a thread goes on to further values, so any number of them will do
  std::vector<Polynomial> limits = {};  // what it is compared with, as in index < limit
};

// An element of the parameter at `place`: the offset, plus each index times its stride.
struct Access {
  std::size_t place;
  std::vector<Polynomial> strides;
  Polynomial offset;
};

struct ThreadIndices {
  bool is_known = true;
  std::vector<ThreadIndex> indices;  // none if no address depends on a position
  std::vector<Access> accesses;      // those that have every index
  bool has_other_accesses = false;
  bool numbers_threads = false;  // it counts all the threads of a launch in one series, whatever its shape
  bool cooperates = false;
  SharedRoom shared_room = {};
};

ThreadIndices find_indices(Arithmetic arithmetic);

}  // namespace gpulab::source
