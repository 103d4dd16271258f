// Remembers how mexcuda built each file, so that gpulab.check can build it again with checks.
#pragma once

#include <filesystem>
#include <optional>

#include "toolchain/words.hpp"

namespace gpulab {

struct BuildRecord {
  std::filesystem::path folder;  // where mexcuda ran
  Words arguments;
};

// A cache that cannot be written costs only the record.
void keep_build_record(const std::filesystem::path& built, const Words& arguments);

// Nothing if the file has since been replaced in some other way.
std::optional<BuildRecord> build_record_of(const std::filesystem::path& built);

}  // namespace gpulab
