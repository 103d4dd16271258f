// Loads compiled code that may later be replaced or unloaded.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include "toolchain/process.hpp"

namespace gpulab {

// Its name never repeats in a process: given a name twice, dlopen answers with the first library.
class ScratchFile {
 public:
  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

using LoadedLibrary = std::unique_ptr<void, int (*)(void*)>;

// Loads a private copy, so nothing done to the original file can touch running code. If the result is null,
// dlerror() says why.
LoadedLibrary load_copy(std::string_view library);

}  // namespace gpulab
