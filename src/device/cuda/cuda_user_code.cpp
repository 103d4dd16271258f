// Users' kernels on a GPU: their source through NVRTC, or their PTX as it is.
#include <fmt/core.h>

#include <algorithm>

#include "device/cuda/cuda.hpp"
#include "device/cuda/cuda_kernel.hpp"
#include "device/cuda/libraries.hpp"
#include "device/cuda/nvrtc.hpp"
#include "device/cuda/properties.hpp"
#include "device/debugging.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/words.hpp"
#include "trace/counters.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view nvrtc_prelude_cuh;
}

namespace cuda {
namespace {

// NVRTC has built in what kernels use of these, or else the prelude has it.
constexpr std::string_view stand_in_headers =
    "assert.h cassert cfloat climits cmath cstddef cstdint cstdio cstdlib cstring float.h inttypes.h "
    "limits.h "
    "math.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h cuda.h cuda_runtime.h cuda_runtime_api.h "
    "device_functions.h device_launch_parameters.h math_functions.h";

// The names are those of the signature, the kernel, each variable, and the signature of each variable.
Compiled compile(const UserSource& source, std::string_view architecture) {
  Compilation job{.text = source.text, .file = source.file, .subject = source.file, .options = source.flags};
  job.headers.push_back({"gpulab_prelude.cuh", std::string(embedded::nvrtc_prelude_cuh)});
  for (const std::string& name : split_at(stand_in_headers, " ")) job.headers.push_back({name, "\n"});
  append(job.options, {"--std=c++17", "--device-int128", "--device-as-default-execution-space",
                       "--pre-include=gpulab_prelude.cuh", "--disable-warnings",
                       "-I" + source.file.parent_path().string()});
  for (const auto& [name, file, text] : source.cleaned_headers) {
    job.headers.push_back({name, text});
    job.options.push_back("-I" + file.parent_path().string());
  }
  for (const std::string& folder : header_folders())
    append(job.options, {"-I" + folder, "-I" + folder + "/cccl"});
  const std::string include = installation_root() / "include";
  append(job.options, {"-I" + include, "-I" + include + "/gpulab/octave"});
  job.options.emplace_back("--pre-include=gpulab/compatibility/unsynced_warps.cuh");
  append(job.options, source.tuning);
  if (source.asks_for_gcc) job.options.emplace_back("-DGPULAB_AS_GCC");
  if (is_checking() && !is_debugged(source)) job.options.emplace_back("-lineinfo");
  job.names = {fmt::format("&gpulab_signature<decltype({})>", source.kernel), source.kernel};
  for (const std::string& variable : source.variables) job.names.push_back("&" + variable);
  for (const std::string& variable : source.variables)
    job.names.push_back(
        fmt::format("&gpulab_signature<gpulab_taking_element<decltype({})>::type>", variable));
  job.header_digest = source.header_digest;
  return compile_for_gpu(job, architecture);
}

class CudaUserCode final : public UserCode {
 public:
  CudaUserCode(std::string code, const std::string& entry, std::string signature,
               std::vector<VariableName> variables, std::vector<std::string> variable_signatures,
               CudaKernel::Recompile recompile)
      : kernel_(device_context(), std::move(code), entry, std::move(recompile)),
        variables_(std::move(variables)) {
    facts_ = {entry, std::move(signature), kernel_.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
              kernel_.max_shared_bytes(), std::move(variable_signatures)};
  }

  Kernel& kernel() override { return kernel_; }

  std::optional<std::size_t> variable_bytes(const std::string& name) override {
    const auto variable = find(name);
    return variable ? std::optional(variable->bytes) : std::nullopt;
  }

  void write_variable(const std::string& name, std::string_view bytes) override {
    kernel_.write_variable(std::ranges::find(variables_, name, &VariableName::name)->symbol, bytes);
  }

 private:
  std::optional<CudaKernel::Variable> find(const std::string& name) {
    const auto found = std::ranges::find(variables_, name, &VariableName::name);
    return found == variables_.end() ? std::nullopt : kernel_.variable(found->symbol);
  }

  CudaKernel kernel_;
  std::vector<VariableName> variables_;
};

}  // namespace

std::unique_ptr<UserCode> compile_user_code(const UserSource& source) {
  const auto compile_for_card = [source] {
    return compile(source, architecture_for(capability_of(device().properties())));
  };
  Compiled compiled = compile_for_card();
  std::vector<VariableName> variables;
  for (const std::string& name : source.variables)
    variables.push_back({name, compiled.names[2 + variables.size()]});
  return std::make_unique<CudaUserCode>(
      std::move(compiled.code), compiled.names[1], compiled.names[0], std::move(variables),
      Words(compiled.names.end() - std::ssize(source.variables), compiled.names.end()),
      [=] { return compile_for_card().code; });
}

Words check_compiles(const UserSource& source, std::string_view architecture) {
  const Counters before = counters();
  Compiled compiled = compile(source, architecture);
  counters() = before;
  return std::move(compiled.names);
}

}  // namespace cuda

std::unique_ptr<UserCode> load_ptx(std::string ptx, const std::string& entry,
                                   std::vector<VariableName> variables) {
  return std::make_unique<cuda::CudaUserCode>(std::move(ptx), entry, "", std::move(variables), Words(),
                                              nullptr);
}

}  // namespace gpulab
