// Keeps the CPU device's BLAS, LAPACK and FFTW from calling MATLAB's routines of the same names, whose
// integers have another width. The link sends the runtime's calls of dlopen here.
#include <dlfcn.h>

#include <string_view>

#include "device/deep_binding.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
extern "C" void* __real_dlopen(const char* file, int mode);

extern "C" void* __wrap_dlopen(const char* file, int mode) {
  const std::string_view name = file != nullptr ? file : "";
  const bool is_numerics =
      name.starts_with("libblas.") || name.starts_with("liblapack.") || name.starts_with("libfftw3");
  return __real_dlopen(file, is_numerics ? mode | gpulab::deep_binding() : mode);
}
// NOLINTEND(bugprone-reserved-identifier)
