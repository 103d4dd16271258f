// Reads and replaces whole files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gpulab {

// Nothing if it is not a regular file that can be read.
std::optional<std::string> read_file(const std::filesystem::path& file);

// Readers see the old contents or the new, never a part, and a process that has the old file loaded keeps it.
void replace_file(const std::filesystem::path& file, std::string_view contents);

// A name for `file` that has not been used. The loader answers one that it has seen with the code it had
// then.
std::string new_spelling(const std::filesystem::path& file);

}  // namespace gpulab
