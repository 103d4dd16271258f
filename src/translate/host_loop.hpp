// arrayfun's fallback for arguments that need expanding.
#pragma once

#include "builtins/table.hpp"

namespace gpulab::translate {

// Calls `function` in the host once for each element of `shape`, and gives the results to `call`.
void apply_on_host(Call& call, const Callable& function, std::span<const Value> arguments,
                   const Shape& shape);

}  // namespace gpulab::translate
