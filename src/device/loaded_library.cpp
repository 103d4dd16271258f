#include "device/loaded_library.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "core/error.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"

namespace gpulab {
namespace {

[[noreturn]] void fail_to_write(std::string_view file) {
  fail("device:temporaryFile", "cannot write {}: {}. Set TMPDIR to a folder with room", file,
       std::strerror(errno));
}

}  // namespace

ScratchFile::ScratchFile() {
  static std::size_t made = 0;
  const std::string folder = environment_variable("TMPDIR");
  path_ = fmt::format("{}/gpulab-kernel-{}-XXXXXX", folder.empty() ? "/tmp" : folder, made++);
  const int descriptor = mkstemp(path_.data());
  if (descriptor < 0) fail_to_write(path_);
  close(descriptor);
}

ScratchFile::~ScratchFile() { unlink(path_.c_str()); }

LoadedLibrary load_copy(std::string_view library) {
  auto file = std::make_unique<const ScratchFile>();
  const std::string& path = file->path();
  std::ofstream output(path, std::ios::binary);
  if (!(output << library << std::flush)) fail_to_write(path);
  // Debuggers and sanitizers read line numbers from the file when they need them, so it stays until exit.
  static std::vector<std::unique_ptr<const ScratchFile>> debugged;
  if (library.find(".debug_line") != std::string_view::npos) debugged.push_back(std::move(file));
  return {dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL), dlclose};
}

}  // namespace gpulab
