// Writes what one stage of a kernel does with a tile: its loads, its arithmetic lane by lane, and its stores.
#pragma once

#include "codegen/program.hpp"
#include "codegen/text.hpp"

namespace gpulab::codegen {

void write_stage(const Program& program, int stage, Text& text);

}  // namespace gpulab::codegen
