// Keeps compiled code on disk, between runs and between processes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "device/compiling.hpp"

namespace gpulab {

// Takes no lock: an entry appears by an atomic rename and carries a checksum. Whatever is wrong with
// the folder or an entry costs a compile and nothing more.
class CodeCache {
 public:
  // Entries go in a folder under `root` that only this user can write. An empty `root` keeps nothing.
  CodeCache(const std::filesystem::path& root, std::size_t capacity_bytes);

  // All that the code depends on: source, options, compiler and architecture.
  using Key = std::initializer_list<std::string_view>;
  using Compiler = std::function<std::unique_ptr<Compiling>()>;

  // Counts a cache hit, or else a compile. Ctrl-C ends the wait, and the compile.
  std::string fetch(Key key, const Compiler& start);

  // Starts the compile that a later `fetch` will wait for. Empty if the code is in the cache. The result
  // expires with that `fetch`.
  std::weak_ptr<Compiling> prefetch(Key key, const Compiler& start);

 private:
  bool folder_is_private() const;
  std::optional<std::string> read(const std::string& name) const;
  void write(const std::string& name, std::string_view code);
  void evict() const;

  std::filesystem::path folder_;
  std::size_t capacity_bytes_;
  std::size_t spare_bytes_ = 0;  // may be written before the folder is measured again
};

// The cache in GPULAB_CACHE or the user's cache folder, capped by GPULAB_CACHE_LIMIT.
CodeCache& code_cache();

// Tells one version of a compiler from another, without running it.
std::string file_identity(const std::filesystem::path& file);

}  // namespace gpulab
