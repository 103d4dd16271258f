#include <algorithm>

#include "build/arguments.hpp"
#include "build/build.hpp"
#include "build/options_file.hpp"
#include "build/survey.hpp"
#include "toolchain/files.hpp"

namespace gpulab::build {
namespace {

bool is_cuda_input(const std::string& file) {
  const std::optional<InputKind> kind = input_kind(file);
  if (!kind || kind == InputKind::shared_library) return false;
  if (kind == InputKind::cuda) return true;
  const std::string contents = read_file(file).value_or("");

  return has_gpu_code(contents) || contains(contents, "mxGPU") || has_cpu_device_code(contents);
}

bool is_for_mexcuda(const std::string& word) {
  if (!word.starts_with('-')) return word.starts_with("NVCC") || is_cuda_input(word);
  return word == "-lmwgpu" || word == "-lmwgpumexbinder" || word == "-lgpu" || word == "-f" ||
         word.starts_with("-setup:") || word.starts_with("--target=c");
}

}  // namespace

bool needs_mexcuda(const Words& arguments) {
  return default_options_file().has_value() ||
         std::ranges::any_of(expand_arguments(arguments), is_for_mexcuda);
}

}  // namespace gpulab::build
