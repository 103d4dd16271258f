// How a loop is shared out among threads and blocks; the files in kernels/ give each number its meaning.
#pragma once

#include <cstdint>

#include "codegen/axes.hpp"
#include "codegen/program.hpp"

namespace gpulab::codegen {

struct Geometry {
  std::int64_t blocks = 1;
  std::int64_t width = 1;  // of a block
  std::int64_t height = 1;
  std::size_t scratch_bytes = 0;
};

// Each adds the fields that its skeleton reads.
Geometry map_geometry(const Axes& axes, const LoopStructure& loop, const schedule::Card& card,
                      ParameterLayout& parameters);
Geometry reduction_geometry(const schedule::ReductionOrder& order, std::size_t totals,
                            ParameterLayout& parameters);
Geometry stencil_geometry(const Axes& axes, const LoopStructure& loop, ParameterLayout& parameters);

}  // namespace gpulab::codegen
