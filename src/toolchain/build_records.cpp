#include "toolchain/build_records.hpp"

#include <fmt/ranges.h>

#include "toolchain/files.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

// A record is a heading, the folder and the arguments, with this between them.
constexpr std::string_view separator("\0", 1);

std::string heading_of(const fs::path& built) { return "gpulab build 1 " + fingerprint(built); }

fs::path record_file(const fs::path& built) {
  std::error_code ignored;
  return cache_folder() / "build_records" / short_hash(fs::weakly_canonical(built, ignored).string());
}

}  // namespace

void keep_build_record(const fs::path& built, const Words& arguments) {
  Words words = {heading_of(built), fs::current_path().string()};
  append(words, arguments);
  const std::string text = fmt::format("{}", fmt::join(words, separator));
  const fs::path file = record_file(built);
  if (read_file(file) == text) return;
  try {
    fs::create_directories(file.parent_path());
    replace_file(file, text);
  } catch (const std::exception&) {
    return;
  }
}

std::optional<BuildRecord> build_record_of(const fs::path& built) {
  const Words words = split_at(read_file(record_file(built)).value_or(""), separator);
  if (words.size() < 3 || words[0] != heading_of(built)) return std::nullopt;
  return BuildRecord{words[1], {words.begin() + 2, words.end()}};
}

}  // namespace gpulab
