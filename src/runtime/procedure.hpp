// Records calls of procedures.
#pragma once

#include <span>

#include "ir/procedure.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// One operation for each result. They live as long as the process, and equal procedures share them.
std::span<const ScalarOp> define_procedure(Procedure procedure);

// Each operand has `shape`, or expands to it. A kernel that computes one result stores the others too.
SmallVector<Array, 2> apply(std::span<const ScalarOp> results, const Shape& shape,
                            std::span<const Array> operands, std::span<const Array> tables);

}  // namespace gpulab
