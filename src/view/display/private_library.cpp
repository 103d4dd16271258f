#include "view/display/private_library.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include <filesystem>
#include <fstream>

#include "core/error.hpp"
#include "device/deep_binding.hpp"

namespace gpulab::viewing {

// The loader knows a library by its file, so a copy in memory is a new one to it. The descriptor stays
// open, because the copy's name must not come to mean another file. A debugger opens that name too, and
// by /proc/self would read a pipe of its own and hang.
PrivateLibrary::PrivateLibrary(const SharedLibrary& original) : path_(original.path()) {
  const std::string copy =
      std::filesystem::canonical("/proc/self/fd") / std::to_string(memfd_create("gpulab", MFD_CLOEXEC));
  std::ofstream(copy, std::ios::binary) << std::ifstream(path_, std::ios::binary).rdbuf();
  handle_ = dlopen(copy.c_str(), RTLD_NOW | RTLD_LOCAL | deep_binding());
  if (handle_ == nullptr) fail("device:missingLibrary", "a copy of {} did not load: {}", path_, dlerror());
}

bool PrivateLibrary::has(const char* symbol) const { return dlsym(handle_, symbol) != nullptr; }

void* PrivateLibrary::address_of(const char* symbol) const {
  if (!has(symbol)) fail("device:missingLibrary", "{} is too old: it lacks {}", path_, symbol);
  return dlsym(handle_, symbol);
}

}  // namespace gpulab::viewing
