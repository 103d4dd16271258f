// Chooses how a kernel's threads go through its loop, from the weight of its work and the alignment of its
// data.
#pragma once

#include "codegen/axes.hpp"
#include "codegen/program.hpp"

namespace gpulab::codegen {

LoopStructure choose_structure(const Window& window, const schedule::Task& task, const Axes& axes,
                               const schedule::Card& card);

// Whether each tile at this position is one aligned piece of memory.
bool is_aligned(const Window& window, const schedule::Position& position, const Axes& axes,
                std::int64_t lanes);

}  // namespace gpulab::codegen
