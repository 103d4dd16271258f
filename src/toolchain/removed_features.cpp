#include "toolchain/removed_features.hpp"

#include "toolchain/rewriter/passes.hpp"

namespace gpulab {
namespace {

// They take reserved room, so the struct keeps its size and name in objects that were built without them.
void restore_device_properties(source::Source& source) {
  for (source::At at = 0; at < source.size(); ++at) {
    if (source[at] != "cudaDeviceProp" || source[at + 1] != "{") continue;
    const source::At reserved = source.find(at + 2, {"reserved", "clockRate"});
    if (source[reserved] != "reserved") return;
    source.wrap(reserved,
                "clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode, "
                "maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch, ",
                "");
    source.wrap(source.partner(reserved + 1), " - 8", "");
  }
}

}  // namespace

std::string restore_removed_features(std::string_view preprocessed) {
  source::Source source(preprocessed);
  restore_device_properties(source);
  rewrite_texture_references(source, rewriter::Storage::constant_memory);
  return source.edited();
}

}  // namespace gpulab
