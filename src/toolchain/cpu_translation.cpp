#include "toolchain/cpu_translation.hpp"

#include "toolchain/rewriter/names.hpp"
#include "toolchain/rewriter/passes.hpp"

namespace gpulab {

std::vector<std::string> cpu_include_flags(const std::filesystem::path& include) {
  // -I, so that these come before a toolkit folder that the user names.
  return {"-DGPULAB_CPU_DEVICE", "-I" + (include / "gpulab/cpu/toolkit").string()};
}

std::vector<std::string> cpu_preprocess_flags(const std::filesystem::path& include,
                                              const std::filesystem::path& toolkit) {
  std::vector<std::string> flags = cpu_include_flags(include);
  flags.insert(flags.end(), {"-x", "c++", "-include", (include / "gpulab/cpu/program.hpp").string()});
  // Thrust has its own folder from CUDA 13 on.
  if (!toolkit.empty()) {
    const bool has_own_folder = std::filesystem::exists(toolkit / "cccl");
    flags.insert(flags.end(), {"-idirafter", (has_own_folder ? toolkit / "cccl" : toolkit).string()});
  }
  return flags;
}

std::string rewrite_for_cpu(std::string_view preprocessed) {
  using namespace rewriter;
  Source source(preprocessed);
  const std::vector<DeviceFunction> functions = find_device_functions(source);
  refuse_unsupported(source, functions);
  enforce_nvcc_rules(source);
  rewrite_declarations(source);
  rewrite_functions(source, functions);
  rewrite_launches(source, functions);
  rewrite_texture_references(source, Storage::host_memory);
  return source.edited();
}

void refuse_invalid_cuda(std::string_view preprocessed) {
  rewriter::enforce_nvcc_rules(source::Source(preprocessed));
}

bool declares_host_code(std::string_view preprocessed) {
  const rewriter::Source source(preprocessed);
  return rewriter::Names(source).has_host_names();
}

std::vector<std::string> cpu_compile_flags() {
  // Kernels are written for a compiler that lets integers wrap and pointers be reinterpreted. A unique
  // symbol would keep the old code loaded after a rebuild. GCC 12's vectorizer drops the rounding of a
  // double that is cast to float and back.
  return {"-fwrapv",         "-fno-strict-aliasing", "-fno-math-errno",      "-ffp-contract=off",
          "-fno-gnu-unique", "-Wno-narrowing",       "-Wno-unknown-pragmas", "-fno-tree-slp-vectorize"};
}

std::vector<std::string> cpu_checking_flags() {
  // Every access becomes a call, which checking.hpp takes. The optimiser would move and merge them.
  return {"-g", "-O0", "-fno-omit-frame-pointer", "-fsanitize=address",
          "--param=asan-instrumentation-with-call-threshold=0"};
}

}  // namespace gpulab
