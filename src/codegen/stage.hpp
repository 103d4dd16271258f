// Writes what one stage of a kernel does with a tile: its loads, its arithmetic lane by lane, and its stores.
#pragma once

#include "codegen/program.hpp"
#include "codegen/text.hpp"

namespace gpulab::codegen {

// By instruction, for a stencil's values that the stage reads from the board: the bytes for each point of
// those that are posted before it. It is -1 for the others.
std::vector<int> board_of(const Program& program, int stage);

void write_stage(const Program& program, int stage, Text& text);

}  // namespace gpulab::codegen
