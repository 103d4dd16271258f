// Short texts that change when a file or a longer text does, as the keys of caches.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace gpulab {

// Sixteen hexadecimal digits.
std::string short_hash(std::string_view text);

// Changes when the file does. A large file is judged by its size and time, any other by its contents.
std::string fingerprint(const std::filesystem::path& file);

// Always by identity, size and times: quicker, but it also changes when the same contents are written again.
std::string quick_fingerprint(const std::filesystem::path& file);

// Whether it is old enough for its times to be trusted: two writes in quick succession can leave the same.
bool is_settled(const std::filesystem::path& file);

// The answer that `ask` last gave for `question`, from the cache folder. An empty answer is not kept.
std::string remembered(std::string_view question, const std::function<std::string()>& ask);

}  // namespace gpulab
