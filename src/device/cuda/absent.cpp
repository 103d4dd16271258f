// Takes the place of this folder when the build finds no CUDA toolkit.
#include "core/error.hpp"
#include "device/cuda/cuda.hpp"
#include "device/graphics_link.hpp"

namespace gpulab::cuda {
namespace {

[[noreturn]] void fail_without_gpu() { fail("device:noGpu", "{}", census().why_none); }

}  // namespace

const Census& census() {
  static const Census none{0, "gpulab was built without a CUDA toolkit (version 12 or later)"};
  return none;
}

std::string uuid_of(int /*index*/) { fail_without_gpu(); }

std::optional<std::size_t> free_bytes_on(const std::string& /*uuid*/) { fail_without_gpu(); }

std::unique_ptr<Device> make_device(int /*index*/) { fail_without_gpu(); }

void move_device(int /*index*/) { fail_without_gpu(); }

trace::Timeline& timeline() { fail_without_gpu(); }

bool is_lost() { return false; }

void check_compiles(const KernelSource& /*source*/, std::string_view architecture) {
  fail("device:missingLibrary", "compiling for {} needs NVRTC, but {}", architecture, census().why_none);
}

std::vector<std::string> check_compiles(const UserSource& /*source*/, std::string_view architecture) {
  check_compiles(KernelSource(), architecture);
  return {};
}

std::unique_ptr<UserCode> compile_user_code(const UserSource& /*source*/) { fail_without_gpu(); }

}  // namespace gpulab::cuda

std::unique_ptr<gpulab::UserCode> gpulab::load_ptx(std::string /*ptx*/, const std::string& /*entry*/,
                                                   std::vector<VariableName> /*variables*/) {
  cuda::fail_without_gpu();
}

std::unique_ptr<gpulab::GraphicsLink> gpulab::make_graphics_link() { return nullptr; }
