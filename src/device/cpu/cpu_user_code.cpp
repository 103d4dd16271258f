#include "device/cpu/cpu_user_code.hpp"

#include <dlfcn.h>
#include <gpulab/cpu/toolkit/cuda_runtime_api.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstring>
#include <gpulab/cpu/launch_abi.hpp>
#include <gpulab/cpu/user_entry.hpp>

#include "core/error.hpp"
#include "device/cpu/cpu_kernel.hpp"
#include "device/cpu/emulation/runtime/faults.hpp"
#include "device/debugging.hpp"
#include "toolchain/cpu_translation.hpp"
#include "toolchain/cuda_source/line_markers.hpp"
#include "toolchain/files.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/mex_host.hpp"
#include "toolchain/process.hpp"
#include "toolchain/stand_in_headers.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

constexpr const char* entry_symbol = "gpulab_user_entry";

std::string with_entry(const UserSource& source) {
  std::string variables;
  for (const std::string& name : source.variables)
    variables += fmt::format("gpulab::cpu::variable_for(\"{0}\", ::{0}), ", name);
  return fmt::format(R"(#line 1 {:?}
{}
#line 1 "the chosen kernel"
extern "C" __attribute__((visibility("default"))) void {}(gpulab::cpu::UserEntry* gpulab_entry) {{
  static const gpulab::cpu::UserVariable gpulab_variables[] = {{{}{{}}}};
  *gpulab_entry = gpulab::cpu::entry_for<({})>(gpulab_variables);
}}
)",
                     source.file.string(), source.text, entry_symbol, variables, source.kernel);
}

// One file may serve both as a MEX file and as a CUDAKernel's source.
Words mex_header_flags(const UserSource& source) {
  if (!contains(source.text, "mex.h") && !contains(source.text, "matrix.h")) return {};
  const auto program = find_program("octave-config");
  if (!program) return {};
  return {"-idirafter", find_octave(program->parent_path()).include_folders.back()};
}

// A temporary folder, made only if the source needs one.
class StandInFolder {
 public:
  explicit StandInFolder(const UserSource& source) {
    for (const auto& [name, text] : stand_ins_for(source.other_headers)) {
      if (folder_.empty()) folder_ = reservation_.emplace().path() + "-headers";
      replace_file(std::filesystem::path(folder_) / name, text);
    }
  }
  StandInFolder(const StandInFolder&) = delete;
  ~StandInFolder() {
    std::error_code ignored;
    if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
  }

  Words flags() const { return folder_.empty() ? Words() : Words{"-I" + folder_}; }

  // The text is a key of the cache, so it must be the same each time.
  std::string with_lasting_names(const std::string& text) const {
    const std::string lasting = installation_root() / "include/gpulab/cpu/toolkit";
    return folder_.empty() ? text : boost::replace_all_copy(text, folder_, lasting);
  }

 private:
  std::optional<ScratchFile> reservation_;
  std::string folder_;
};

std::string preprocess(const UserSource& source) {
  const std::filesystem::path include = installation_root() / "include";
  Words command = {find_host_compiler(), "-E", "-std=gnu++17", "-O2", "-w"};
  append(command, cpu_preprocess_flags(include, find_cuda_toolkit().value_or(CudaToolkit()).include_folder));
  const StandInFolder stand_ins(source);
  append(command, stand_ins.flags());
  append(command, {"-include", include / "gpulab/cpu/user_entry.hpp"});
  append(command, source.flags);
  if (is_checking()) command.emplace_back("-DGPULAB_CHECKING");
  append(command, {"-I" + include.string(), "-idirafter", include / "gpulab/octave"});
  append(command, mex_header_flags(source));
  command.emplace_back("-");
  // Text from standard input finds its headers in the current folder.
  const ProcessResult result = run_process({command, {}, source.file.parent_path()}, with_entry(source));
  if (result.status == 0) return stand_ins.with_lasting_names(result.output);
  // Messages are mixed with the text, so have them once more, alone.
  append(command, {"-o", "/dev/null"});
  fail("device:compile", "{} did not compile for the CPU device:\n{}", source.file.string(),
       run_process({command, {}, source.file.parent_path()}, with_entry(source)).output);
}

std::vector<std::filesystem::path> headers_in(const std::string& preprocessed, const UserSource& source) {
  const std::string own = installation_root() / "include";
  std::vector<std::filesystem::path> headers;
  for (const source::LineMarker& marker : source::line_markers(preprocessed)) {
    if (marker.enters_file && !marker.is_system_header && !marker.file.starts_with(own))
      headers.push_back(source.file.parent_path() / marker.file);
  }
  return headers;
}

LoadedLibrary build(const UserSource& source, const std::string& preprocessed) {
  Words flags = {"-x", "c++-cpp-output", "-std=gnu++17", "-O2", "-pipe", "-shared", "-fPIC", "-w"};
  append(flags, cpu_compile_flags());
  if (is_debugged(source)) append(flags, {"-g", "-O0"});
  if (is_checking()) append(flags, cpu_checking_flags());
  std::erase(flags, "-fno-gnu-unique");  // only GCC knows it, and hidden names are not unique
  // Host code in the same file may call what is not there, so whatever the kernel does not reach is dropped.
  append(flags, {"-fvisibility=hidden", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-",
                 "-L" + (installation_root() / "lib").string(), "-lgpulab"});
  return compile_library(rewrite_for_cpu(preprocessed), flags, source.file.string());
}

class CpuUserCode final : public UserCode, private HostKernel {
 public:
  CpuUserCode(const UserSource& source, const std::string& preprocessed)
      : library_(build(source, preprocessed)) {
    reinterpret_cast<void (*)(cpu::UserEntry*)>(dlsym(library_.get(), entry_symbol))(&entry_);
    facts_ = {"", entry_.signature, emulation::max_block_threads, emulation::max_dynamic_shared_bytes};
    facts_.headers = headers_in(preprocessed, source);
    for (const std::string& variable : source.variables)
      facts_.variable_signatures.emplace_back(find(variable).signature);
  }

  Kernel& kernel() override { return *this; }

  std::optional<std::size_t> variable_bytes(const std::string& wanted) override {
    const cpu::UserVariable& variable = find(wanted);
    return variable.name == nullptr ? std::nullopt : std::optional(variable.bytes);
  }

  void write_variable(const std::string& wanted, std::string_view bytes) override {
    std::memcpy(const_cast<void*>(find(wanted).address), bytes.data(), bytes.size());
  }

 private:
  void run(const LaunchShape& shape, void* const* arguments) override {
    const auto& [grid, block, shared_bytes] = shape;
    cudaFuncSetAttribute(nullptr, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         static_cast<int>(shared_bytes));
    cpu::PendingLaunch launch{
        {grid[0], grid[1], grid[2]}, {block[0], block[1], block[2]}, shared_bytes, nullptr, nullptr};
    gpulab_cpu_begin_launch(&launch);
    entry_.run(arguments);
    gpulab_cpu_end_launch(&launch);
    emulation::raise_kernel_fault();
  }

  const cpu::UserVariable& find(const std::string& wanted) const {
    const cpu::UserVariable* variable = entry_.variables;
    while (variable->name != nullptr && variable->name != wanted) ++variable;
    return *variable;
  }

  LoadedLibrary library_;
  cpu::UserEntry entry_{};
};

}  // namespace

std::unique_ptr<UserCode> compile_for_cpu_device(const UserSource& source) {
  return std::make_unique<CpuUserCode>(source, preprocess(source));
}

void refuse_as_nvcc_does(const UserSource& source) {
  std::string preprocessed;
  try {
    preprocessed = preprocess(source);
  } catch (const Error&) {
    return;
  }
  refuse_invalid_cuda(preprocessed);
}

}  // namespace gpulab
