#include "build/doctor.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fstream>
#include <optional>

#include "build/architectures.hpp"
#include "build/build.hpp"
#include "build/work_folder.hpp"
#include "core/error.hpp"
#include "core/host.hpp"
#include "toolchain/files.hpp"
#include "toolchain/process.hpp"
#include "toolchain/visual_studio.hpp"

namespace gpulab::embedded {
extern const std::string_view probe_cuh;
}

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view nvidia_vendor = "0x10de";
constexpr bool has_cpu_device = this_platform == Platform::posix;

bool has_nvidia_hardware() {
  std::error_code ignored;
  for (const auto& device : fs::directory_iterator("/sys/bus/pci/devices", ignored)) {
    std::string vendor;
    std::ifstream(device.path() / "vendor") >> vendor;
    if (vendor == nvidia_vendor) return true;
  }
  return false;
}

std::string describe_compiler(const fs::path& compiler) {
  if (this_platform == Platform::windows) {
    visual_cpp_environment(compiler);
    return fmt::format("Visual C++ ({})", compiler.string());
  }
  const ProcessResult result = run_process({{compiler.string(), "--version"}});
  if (result.status != 0)
    fail("build:noCompiler", "{} does not run. Reinstall it, or name another in CXX", compiler.string());
  return fmt::format("{} ({})", result.output.substr(0, result.output.find('\n')), compiler.string());
}

// In a process of its own, where a fault costs nothing.
std::string run_probe(const MexHost& mex_host, const std::string& target) {
  const fs::path folder = scratch_folder() / "probe";
  const WorkFolder held(folder);
  replace_file(folder / "probe.cu", embedded::probe_cuh);
  run_mexcuda({(folder / "probe.cu").string(), "-outdir", folder.string(), "-silent", "--target=" + target},
              mex_host);
  // MATLAB may start in a folder of its own choosing.
  Command command = {{mex_host.interpreter.string()}, {{"GPULAB_PROBE", folder.string()}}, folder};
  append(command.words, mex_host.script_options);
  command.words.emplace_back("cd(getenv('GPULAB_PROBE')); disp(int32(probe()))");
  const ProcessResult result = run_process(command);
  if (result.status == 0 && contains(result.output, "332833500")) return "built, ran, and gave the right sum";
  fail("build:probe", "it was built, but gave: {}\n{}",
       boost::trim_copy(from_console_encoding(result.output)),
       target == "cuda"
           ? "See whether nvidia-smi shows the card as free, and reboot if the driver was just updated"
           : "Build gpulab again with this interpreter and this compiler");
}

class Doctor {
 public:
  bool examine(const fs::path& program_folder) {
    check(is_matlab_folder(program_folder) ? "MATLAB" : "Octave", [&] {
      host_ = find_mex_host(program_folder);
      return fmt::format("{} ({})", host_->name, host_->interpreter.string());
    });
    check("compiler", [] { return describe_compiler(usual_compiler(this_platform)); });
    check("cache", [] { return scratch_folder().string(); });
    const bool can_build = problems_ == 0;
    examine_driver();
    examine_toolkit();
    if (can_build && has_cpu_device) check("CPU probe", [&] { return run_probe(*host_, "cpu"); });
    if (problems_ == 0 && !cards_.present.empty())
      check("GPU probe", [&] { return run_probe(*host_, "cuda"); });

    const char* verdict = cards_.present.empty() ? "on the CPU device, with no GPU" : "on the GPU";
    host().print(problems_ == 0 ? fmt::format("CUDA code builds and runs {}.\n", verdict)
                                : fmt::format("Problems found: {}.\n", problems_));
    return problems_ == 0;
  }

 private:
  void report(std::string_view state, std::string_view subject, const std::string& text) {
    problems_ += state == "PROBLEM" ? 1 : 0;
    host().print(fmt::format("{:<8} {:<10} {}\n", state, subject,
                             boost::replace_all_copy(text, "\n", "\n" + std::string(20, ' '))));
  }

  // Errors already end with the way out.
  void check(std::string_view subject, const std::function<std::string()>& describe, bool is_needed = true) {
    try {
      report("ok", subject, describe());
    } catch (const Error& problem) {
      report(is_needed ? "PROBLEM" : "absent", subject, problem.what());
    }
  }

  void examine_driver() {
    cards_ = ask_for_cards();
    if (cards_.driver_version > 0)
      report("ok", "driver", "runs CUDA up to " + cuda_version_text(cards_.driver_version));
    for (const Card& card : cards_.present)
      report("ok", "card", fmt::format("{} (sm_{})", card.name, card.architecture));
    if (!cards_.present.empty()) return;
    const bool is_expected =
        !has_cpu_device || has_nvidia_hardware() || environment_variable("GPULAB_DEVICE") == "cuda";
    const char* install =
        this_platform == Platform::windows
            ? "Install NVIDIA's driver for the card, and reboot"
            : "For an NVIDIA card, install the driver (Debian: nvidia-driver; Ubuntu: ubuntu-drivers "
              "install) and reboot; start a container with --gpus all";
    const char* fix =
        cards_.driver_version == 0
            ? install
            : "Check CUDA_VISIBLE_DEVICES and nvidia-smi, and reboot if the driver was just updated";
    report(is_expected ? "PROBLEM" : "absent", cards_.driver_version == 0 ? "driver" : "card",
           fmt::format("{}.\n{}", cards_.why_none, fix));
  }

  void examine_toolkit() {
    const bool has_card = !cards_.present.empty();
    std::optional<Nvcc> nvcc;
    const auto describe_toolkit = [&] {
      nvcc = find_nvcc();
      choose_architectures({}, *nvcc, cards_.present);
      if (const std::string complaint = driver_complaint(*nvcc, cards_); !complaint.empty()) {
        fail("build:oldDriver", "{}", complaint);
      }
      return fmt::format("CUDA {} ({})", cuda_version_text(nvcc->version), nvcc->toolkit.nvcc.string());
    };
    check("toolkit", describe_toolkit, has_card || !has_cpu_device);
    if (nvcc) check("for nvcc", [&] { return describe_compiler(find_compiler_for(*nvcc)); });
  }

  std::optional<MexHost> host_;
  Cards cards_;
  int problems_ = 0;
};

}  // namespace

bool run_doctor(const fs::path& program_folder) { return Doctor().examine(program_folder); }

}  // namespace gpulab::build
