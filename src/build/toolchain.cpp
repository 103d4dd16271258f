#include "build/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "build/architectures.hpp"
#include "build/libraries.hpp"
#include "core/error.hpp"
#include "toolchain/cards.hpp"
#include "toolchain/process.hpp"
#include "toolchain/visual_studio.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

std::optional<Target> required_target(const Options& options, const InputFacts& facts) {
  const bool is_windows = options.flags.platform == Platform::windows;
  if (is_windows && options.target == Target::cpu) {
    fail("build:unsupported",
         "the CPU device does not run on Windows. Leave out --target=cpu, or build on Linux");
  }
  const bool needs_nvcc =
      is_windows || options.product == Product::ptx || options.print_flags || !facts.built_for_gpu.empty();
  if (needs_nvcc && options.target == Target::cpu) {
    fail("build:otherDevice", "the CPU device cannot use {}. Give it .cu sources, or leave out --target=cpu",
         facts.built_for_gpu.empty() ? "what nvcc compiles"
                                     : facts.built_for_gpu.string() + ", which is for a GPU");
  }
  if (needs_nvcc) return Target::cuda;
  if (options.target) return options.target;
  const std::string device = environment_variable("GPULAB_DEVICE");
  if (device.empty()) return std::nullopt;
  if (device == "cpu" || device == "cuda") return device == "cpu" ? Target::cpu : Target::cuda;
  fail("build:badOption", "GPULAB_DEVICE is '{}'. Set it to cpu or cuda, or unset it", device);
}

fs::path named_compiler(const std::string& name) {
  // -ccbin may name the folder.
  if (auto found = find_program(fs::is_directory(name) ? name + "/g++" : name)) {
    std::string cpp_name = found->filename().string();
    if (!contains(cpp_name, "++")) boost::replace_first(cpp_name, "gcc", "g++");
    return find_program((found->parent_path() / cpp_name).string()).value_or(*found);
  }
  fail("build:noCompiler", "the compiler {} does not exist. Install it, or leave the choice to mexcuda",
       name);
}

fs::path named_visual_cpp(const std::string& name) {
  const auto found = find_program(fs::is_directory(name) ? name + "/cl" : name);
  if (found && is_visual_cpp_compiler(*found)) return *found;
  fail("build:noCompiler",
       "{} is not the x64 cl.exe of Visual Studio 2019 16.7 or later. Name that, or leave the choice to "
       "mexcuda",
       name);
}

void choose_compilers(const Options& options, Toolchain& toolchain) {
  const Platform platform = toolchain.host.platform;
  const std::string& named = options.flags.cpp_compiler;
  const bool runs_nvcc = toolchain.target == Target::cuda &&
                         std::ranges::count(options.inputs, InputKind::cuda, &Input::kind) > 0;
  if (!named.empty()) {
    toolchain.cpp_compiler = platform == Platform::windows ? named_visual_cpp(named) : named_compiler(named);
  } else {
    const fs::path usual = usual_compiler(platform);
    toolchain.cpp_compiler = runs_nvcc ? find_compiler_for(toolchain.nvcc, platform) : usual;
    if (toolchain.cpp_compiler != usual) {
      toolchain.notes.push_back(
          fmt::format("nvcc does not accept {}; using {}.", usual.string(), toolchain.cpp_compiler.string()));
    }
  }
  toolchain.is_clang = contains(fs::canonical(toolchain.cpp_compiler).filename().string(), "clang");
  // The C++ driver compiles C when told to, and is sure to match.
  toolchain.c_compiler = options.c_compiler.empty() ? toolchain.cpp_compiler : fs::path(options.c_compiler);
}

// Empty if the compiler knows of no such library.
fs::path compilers_library(const std::string& file, const Toolchain& toolchain) {
  const std::string answer =
      run_process({{toolchain.cpp_compiler.string(), "-print-file-name=" + file}}).output;
  return answer.starts_with('/') ? answer.substr(0, answer.find('\n')) : "";
}

bool differs_from_compilers(const fs::path& library, const Toolchain& toolchain) {
  std::error_code ignored;
  return fs::exists(library) &&
         !fs::equivalent(library, compilers_library(library.filename().string(), toolchain), ignored);
}

bool is_installed(const std::string& library, const Toolchain& toolchain) {
  if (toolchain.host.libraries.contains(library)) return true;
  const std::string file = fmt::format("lib{}.so", library);
  if (is_nvidia_library(library)) {
    if (toolchain.target == Target::cpu) return false;
    const fs::path& folder = toolchain.nvcc.toolkit.library_folder;
    if (fs::exists(folder / file) || fs::exists(folder / "stubs" / file)) return true;
  }
  return !compilers_library(file, toolchain).empty();
}

void choose_libraries(const InputFacts& facts, Toolchain& toolchain) {
  const MexHost& host = toolchain.host;
  toolchain.static_cpp_runtime = differs_from_compilers(host.cpp_runtime, toolchain);
  for (const std::string& library : facts.libraries) {
    if (is_installed(library, toolchain)) toolchain.libraries.insert(library);
  }
}

void prepare_for_gpu(const Options& options, const Cards& cards, Toolchain& toolchain) {
  toolchain.nvcc = find_nvcc();
  if (const std::string wrong = wrong_toolkit_setting(); !wrong.empty()) {
    toolchain.notes.push_back(fmt::format("{}; using {}.", wrong, toolchain.nvcc.toolkit.nvcc.string()));
  }
  // With --target and an architecture, the user is building for another machine.
  const bool for_elsewhere = options.target && !options.flags.architectures.empty();
  const auto choose = options.product == Product::ptx ? choose_ptx_architecture : choose_architectures;
  const Architectures chosen = choose(options.flags.architectures, toolchain.nvcc,
                                      for_elsewhere ? std::vector<Card>() : cards.present);
  toolchain.architectures = chosen.flags;
  append(toolchain.notes, chosen.notes);
  if (cards.present.empty() && options.flags.architectures.empty()) {
    toolchain.notes.push_back(
        fmt::format("There is no card here ({}), so this is built for sm_{} and later. "
                    "-arch=sm_90, for example, names a card.",
                    cards.why_none, toolchain.nvcc.architectures[0]));
  }
  if (std::string complaint = driver_complaint(toolchain.nvcc, cards); !complaint.empty()) {
    toolchain.notes.push_back(std::move(complaint));
  }
}

}  // namespace

Toolchain find_toolchain(const Options& options, const InputFacts& facts, const MexHost& host) {
  Toolchain toolchain;
  toolchain.host = host;
  toolchain.root = installation_root();
  toolchain.scratch = scratch_folder();

  const std::optional<Target> required = required_target(options, facts);
  const Cards cards = required == Target::cpu ? Cards() : find_cards();
  // Plain C and C++ are the same for either device, and must not need a toolkit.
  const bool can_do_without = cards.present.empty() || (facts.is_plain && !find_cuda_toolkit());
  toolchain.target = required.value_or(can_do_without ? Target::cpu : Target::cuda);
  if (toolchain.target == Target::cuda) {
    if (!facts.built_for_cpu.empty()) {
      fail("build:otherDevice",
           "{} was built for the CPU device. Build it again for the GPU, or use --target=cpu",
           facts.built_for_cpu.string());
    }
    prepare_for_gpu(options, cards, toolchain);
  } else {
    toolchain.nvcc.toolkit = find_cuda_toolkit().value_or(CudaToolkit());
    if (!required && cards.present.empty()) {
      toolchain.notes.push_back(fmt::format(
          "Building for the CPU device, since {}. --target=cuda builds for a GPU.", cards.why_none));
    }
  }
  choose_compilers(options, toolchain);
  const bool is_windows = host.platform == Platform::windows;
  if (!is_windows) choose_libraries(facts, toolchain);
  if (!options.flags.foreign.empty()) {
    toolchain.notes.push_back(fmt::format("Leaving out what is meant for {}: {}",
                                          is_windows ? "g++" : "Visual C++",
                                          fmt::join(options.flags.foreign, " ")));
  }
  return toolchain;
}

}  // namespace gpulab::build
