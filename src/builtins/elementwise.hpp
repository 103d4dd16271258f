// The element-wise functions of the table.
#pragma once

#include <vector>

#include "array/elementwise_rows.hpp"
#include "builtins/table.hpp"

namespace gpulab {

// A call's first argument; complex, if a library's code makes the call and the row's result would be.
ArrayOrScalar first_operand(const Row& row, const Call& call);

// Those whose call forms or rules go beyond their rows.
std::vector<Function> elementwise_forms();

}  // namespace gpulab
