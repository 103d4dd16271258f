// Reading, replacing and comparing whole files, and remembering slow answers between processes.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace gpulab {

// Nothing if it is not a regular file that can be read.
std::optional<std::string> read_file(const std::filesystem::path& file);

// Readers see the old contents or the new, never a part, and a process that has the old file loaded keeps it.
void replace_file(const std::filesystem::path& file, std::string_view contents);

// Sixteen hexadecimal digits.
std::string short_hash(std::string_view text);

// Changes when the file does. A large file is judged by its size and time, any other by its contents.
std::string fingerprint(const std::filesystem::path& file);

// Always by identity, size and times: quicker, but it also changes when the same contents are written again.
std::string quick_fingerprint(const std::filesystem::path& file);

// Whether it is old enough for its times to be trusted: two writes in quick succession can leave the same.
bool is_settled(const std::filesystem::path& file);

// A name for `file` that has not been used. The loader answers one that it has seen with the code it had
// then.
std::string new_spelling(const std::filesystem::path& file);

// The answer that `ask` last gave for `question`, from the cache folder. An empty answer is not kept.
std::string remembered(std::string_view question, const std::function<std::string()>& ask);

}  // namespace gpulab
