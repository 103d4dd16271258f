#include "toolchain/fingerprints.hpp"

#define XXH_INLINE_ALL
#include <fmt/core.h>
#include <xxhash.h>

#include <chrono>

#include "toolchain/files.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/system.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_bytes_hashed = 8 << 20;

}  // namespace

std::string short_hash(std::string_view text) {
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string fingerprint(const fs::path& file) {
  std::error_code problem;
  const std::uintmax_t size = fs::file_size(file, problem);
  if (problem) return "absent";
  if (size <= most_bytes_hashed) return short_hash(read_file(file).value_or("unreadable"));
  return quick_fingerprint(file);
}

std::string quick_fingerprint(const fs::path& file) { return identity_and_times(file).value_or("absent"); }

bool is_settled(const fs::path& file) {
  std::error_code problem;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(file, problem);
  return !problem && std::chrono::abs(age) > std::chrono::seconds(2);
}

std::string remembered(std::string_view question, const std::function<std::string()>& ask) {
  const fs::path file = cache_folder() / "answers" / short_hash(question);
  if (auto answer = read_file(file)) return *answer;
  std::string answer = ask();
  if (!answer.empty()) replace_file(file, answer);
  return answer;
}

}  // namespace gpulab
