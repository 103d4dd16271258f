#include "device/code_cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>
#include <vector>

#include "device/running_compiles.hpp"
#include "device/settings.hpp"
#include "toolchain/locations.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t default_capacity = std::size_t{256} << 20;

std::string digest(std::initializer_list<std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) joined += fmt::format("{}:", part.size()).append(part);
  const XXH128_hash_t hash = XXH3_128bits(joined.data(), joined.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

// An entry is this line and then the code. The checksum covers the name, so a misplaced entry fails too.
std::string first_line(std::string_view name, std::string_view code) {
  return fmt::format("gpulab code 1 {}\n", digest({name, code}));
}

}  // namespace

CodeCache::CodeCache(const fs::path& root, std::size_t capacity_bytes) : capacity_bytes_(capacity_bytes) {
  std::error_code ignored;
  if (!root.empty()) folder_ = fs::absolute(root / fmt::format("kernels-{}", geteuid()), ignored);
}

std::string CodeCache::fetch(Key key, const Compiler& start) {
  const std::string name = digest(key);
  if (auto code = take_compile(name)) {
    write(name, *code);
    return *std::move(code);
  }
  if (auto code = read(name)) {
    ++counters().cache_hits;
    return *std::move(code);
  }
  ++counters().compiles;
  const trace::Span span(trace::Work::compile);
  std::string code = wait_for_code(start());
  write(name, code);
  return code;
}

std::weak_ptr<Compiling> CodeCache::prefetch(Key key, const Compiler& start) {
  const std::string name = digest(key);
  if (auto started = find_compile(name); !started.expired()) return started;
  std::error_code ignored;
  if (!folder_.empty() && fs::exists(folder_ / name, ignored)) return {};
  ++counters().compiles;
  return keep_compile(name, start());
}

// The entries are run, so they are trusted only where nobody else could have put them.
bool CodeCache::folder_is_private() const {
  struct stat status = {};
  return lstat(folder_.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::optional<std::string> CodeCache::read(const std::string& name) const {
  if (!folder_is_private()) return std::nullopt;
  const fs::path file = folder_ / name;
  std::ifstream input(file, std::ios::binary);
  std::string line;
  std::ostringstream rest;
  if (!std::getline(input, line) || !(rest << input.rdbuf())) return std::nullopt;
  if (line + '\n' != first_line(name, rest.view())) return std::nullopt;
  utimensat(AT_FDCWD, file.c_str(), nullptr, 0);  // marks it as recently used
  return std::move(rest).str();
}

void CodeCache::write(const std::string& name, std::string_view code) {
  const std::string entry = first_line(name, code).append(code);
  if (folder_.empty() || entry.size() > capacity_bytes_ / 4) return;
  std::error_code ignored;
  fs::create_directories(folder_.parent_path(), ignored);
  mkdir(folder_.c_str(), S_IRWXU);
  if (!folder_is_private()) return;

  // Measuring a full folder takes as long as a compile, so it is done once for each 1/16 written.
  if (entry.size() > spare_bytes_) {
    evict();
    spare_bytes_ = std::max(capacity_bytes_ / 16, entry.size());
  }
  spare_bytes_ -= entry.size();

  std::string draft = folder_ / "draft-XXXXXX";
  const int descriptor = mkostemp(draft.data(), O_CLOEXEC);
  if (descriptor < 0) return;
  const bool whole = ::write(descriptor, entry.data(), entry.size()) == std::ssize(entry);
  if (close(descriptor) != 0 || !whole || rename(draft.c_str(), (folder_ / name).c_str()) != 0) {
    unlink(draft.c_str());
  }
}

// Leaves a quarter of the capacity free. Drafts that a killed process left go the way of old entries.
void CodeCache::evict() const {
  struct Entry {
    fs::file_time_type used;
    std::size_t bytes;
    fs::path file;
  };
  std::vector<Entry> entries;
  std::error_code problem;
  for (fs::directory_iterator item(folder_, problem), end; item != end; item.increment(problem)) {
    const std::size_t bytes = item->file_size(problem);
    if (!problem) entries.push_back({item->last_write_time(problem), bytes, item->path()});
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.used > b.used; });
  std::size_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > capacity_bytes_ / 4 * 3) fs::remove(entry.file, problem);
  }
}

CodeCache& code_cache() {
  static CodeCache cache(cache_folder(), size_setting("GPULAB_CACHE_LIMIT").value_or(default_capacity));
  return cache;
}

std::string file_identity(const fs::path& file) {
  std::error_code ignored;
  return fmt::format("{} {} {}", fs::weakly_canonical(file, ignored).string(), fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored).time_since_epoch().count());
}

}  // namespace gpulab
