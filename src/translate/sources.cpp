#include "translate/sources.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <unordered_map>

#include "core/dialect.hpp"
#include "translate/limits.hpp"
#include "translate/syntax/parser.hpp"

namespace gpulab::translate {
namespace {

struct Entry {
  FileStamp stamp;
  std::string text;
  std::shared_ptr<const ParsedFile> parsed;
};

// Two edits within one tick of a file system's clock leave the same times. A tick is a few
// milliseconds, or up to two seconds where times have no fraction.
bool has_settled(const timespec& changed) {
  using namespace std::chrono;
  const auto age =
      system_clock::now().time_since_epoch() - seconds(changed.tv_sec) - nanoseconds(changed.tv_nsec);
  return age > milliseconds(changed.tv_nsec == 0 ? 2500 : 50);
}

}  // namespace

FileStamp::FileStamp(const std::string& path) : is_settled_(true) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  facts_ = {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size,
            static_cast<std::int64_t>(status.st_ino)};
  is_settled_ = has_settled(status.st_ctim);
}

std::shared_ptr<const ParsedFile> parsed_file(const std::string& path) {
  static std::unordered_map<std::string, Entry> entries[2];  // MATLAB and Octave read one text differently
  const FileStamp stamp(path);
  Entry& entry = entries[in_octave() ? 1 : 0][path];
  if (stamp.shows_no_change_since(entry.stamp)) return entry.parsed;

  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem) return nullptr;
  std::string text(std::min<std::size_t>(size, max_source_bytes + 1), '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) return nullptr;
  auto parsed = entry.parsed && text == entry.text
                    ? entry.parsed
                    : std::make_shared<const ParsedFile>(parse_functions(text));
  entry = {stamp, std::move(text), std::move(parsed)};
  return entry.parsed;
}

bool are_unchanged(const FileVersions& files) {
  return std::ranges::all_of(files, [](const auto& file) {
    try {
      return parsed_file(file.first) == file.second;
    } catch (const SyntaxError&) {
      return file.second == nullptr;
    }
  });
}

}  // namespace gpulab::translate
