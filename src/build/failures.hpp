// Explains why a compiler or the linker failed, and names the way out.
#pragma once

#include <string>
#include <string_view>

#include "build/plan.hpp"
#include "toolchain/process.hpp"

namespace gpulab::build {

// Ends the #error in each header that cannot work on Windows.
inline constexpr std::string_view needs_runtime_mark = "needs the array runtime of gpulab";

// Whether a compiler fails on something that CUDA 12 or 13 removed.
bool uses_removed_features(std::string_view output);

// Raises the error for a failed step: the tool's own message, and the way out if one is known.
[[noreturn]] void explain_failure(const Step& step, const ProcessResult& result, Target target);

}  // namespace gpulab::build
