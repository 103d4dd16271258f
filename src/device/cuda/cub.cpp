#include "device/cuda/cub.hpp"

#include <filesystem>

#include "device/cuda/driver.hpp"
#include "toolchain/locations.hpp"

namespace gpulab::cuda {
namespace {

SharedLibrary cub_library() {
  constexpr std::string_view feature = "sorting, scanning or selecting on the GPU";
  const std::filesystem::path file = installation_root() / "lib" / "libgpulab_cub.so";
  if (std::filesystem::exists(file)) return {file, feature};
  fail("device:missingLibrary", "{} needs gpulab built with nvcc. Run {} compiler, and build gpulab again",
       feature, fetch_command());
}

}  // namespace

const Cub& cub() {
  static const Cub functions{cub_library()};
  return functions;
}

CubType cub_type(ElementType type) {
  if (is_float(type)) return is_single(type) ? CubType::float32 : CubType::float64;
  if (size_of(type) == 1) return CubType::uint8;
  return size_of(type) == 2 ? CubType::uint16 : size_of(type) == 4 ? CubType::uint32 : CubType::uint64;
}

void check_cub(const char* problem) {
  if (problem == nullptr) return;
  wait_for_main_stream();  // raises an earlier kernel's fault, if that is the cause
  fail("device:cub", "CUB failed: {}", problem);
}

}  // namespace gpulab::cuda
