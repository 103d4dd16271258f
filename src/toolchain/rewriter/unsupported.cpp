// Refuses the features that only a GPU can run.
#include <fmt/core.h>

#include "core/error.hpp"
#include "toolchain/cuda_source/line_markers.hpp"
#include "toolchain/rewriter/passes.hpp"

namespace gpulab::rewriter {
namespace {

// The feature that the token belongs to, if it is one that needs a GPU.
std::string_view missing_feature(const Source& source, At at) {
  if (!source[at].starts_with("cu") && !source[at].starts_with("CU")) return {};
  if (source[at] == "cudaSurfaceObject_t") return "surfaces";
  if (source[at] == "cudaMipmappedArray_t") return "mipmaps";
  if (source.is_any(at, {"CUmodule", "CUfunction", "CUarray", "CUtexref"}))
    return "this part of the driver API";
  if (source.is_any(at, {"cudaGraph_t", "cudaGraphExec_t", "cudaStreamBeginCapture"})) return "CUDA graphs";
  if (source[at] == "cudaLaunchCooperativeKernel") return "cooperative launches";
  return {};
}

// An empty asm statement only holds the optimiser back.
bool is_inline_ptx(const Source& source, At at) {
  if (!source.is_any(at, {"asm", "__asm", "__asm__"})) return false;
  const At open = source.find(at, {"("});
  return source[open + 1] != "\"\"" || source[open + 2].starts_with('"');
}

}  // namespace

void refuse(const Source& source, At at, std::string_view feature) {
  fail("build:unsupported", "{}: the CPU device cannot run {}. Build with --target=cuda, and run it on a GPU",
       location(source, at), feature);
}

void refuse_unsupported(const Source& source, std::span<const DeviceFunction> functions) {
  for (At at = 0; at < source.size(); ++at) {
    const std::string_view feature = missing_feature(source, at);
    if (!feature.empty()) refuse(source, at, fmt::format("{} ({})", feature, source[at]));
  }
  for (const DeviceFunction& function : functions) {
    for (At at = function.open; at < function.close; ++at) {
      if (is_inline_ptx(source, at)) refuse(source, at, "inline PTX (asm)");
    }
  }
}

}  // namespace gpulab::rewriter
