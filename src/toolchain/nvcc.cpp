#include "toolchain/nvcc.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <set>
#include <tuple>

#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/files.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/process.hpp"
#include "toolchain/visual_studio.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

std::string identity(const fs::path& program) { return program.string() + fingerprint(program); }

std::string ask_nvcc(const fs::path& nvcc, const char* option) {
  return remembered(identity(nvcc) + option, [&] {
    const ProcessResult result = run_process({{nvcc.string(), option}});
    if (result.status == 0) return result.output;
    fail("build:noToolkit",
         "{} {} failed:\n{}\ngpulab needs CUDA 11.2 or later. Name such a toolkit in CUDA_PATH",
         nvcc.string(), option, result.output);
  });
}

// g++ before clang++, and newer before older.
std::vector<fs::path> other_compilers() {
  std::set<std::tuple<bool, int, fs::path>, std::greater<>> found;
  for (const fs::path& folder : folders_on_path()) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      const Words parts = split_at(entry.path().filename().string(), "-");
      if (parts.empty() || (parts[0] != "g++" && parts[0] != "clang++")) continue;
      found.emplace(parts[0] == "g++", parts.size() > 1 ? std::atoi(parts[1].c_str()) : 0, entry.path());
    }
  }
  std::vector<fs::path> compilers;
  for (const auto& [is_gnu, version, program] : found) compilers.push_back(program);
  return compilers;
}

// -cuda runs nvcc's check of the version, and its own parser over the compiler's headers.
ProcessResult try_compiler(const Nvcc& nvcc, const fs::path& compiler, Platform platform) {
  const fs::path source = scratch_folder() / fmt::format("trial-{}.cu", process_number());
  const fs::path output = fs::path(source).replace_extension(".ii");
  Command command = {{nvcc.toolkit.nvcc.string()},
                     compiler_environment(compiler, source.parent_path(), platform)};
  append(command.words, compiler_choice(compiler, platform));
  append(command.words, {fmt::format("-arch=sm_{}", nvcc.architectures[0]), "-cuda", source.string(), "-o",
                         output.string()});
  replace_file(source, "#include <functional>\n");
  const ProcessResult result = run_process(command);
  fs::remove(source);
  fs::remove(output);
  return {result.status, from_console_encoding(result.output)};
}

}  // namespace

Nvcc find_nvcc() {
  const std::optional<CudaToolkit> toolkit = find_cuda_toolkit();
  if (!toolkit) {
    const std::string wrong = wrong_toolkit_setting();
    fail("build:noToolkit",
         "building for a GPU needs the CUDA toolkit, but {}. Install the toolkit, or name its folder in "
         "CUDA_PATH{}",
         wrong.empty() ? "there is no nvcc on PATH or in the usual folders" : wrong,
         this_platform == Platform::posix
             ? fmt::format(", or fetch it with {} compiler; --target=cpu builds without it", fetch_command())
             : "");
  }
  Nvcc nvcc = {.toolkit = *toolkit, .version = 0, .architectures = {}};
  const Words banner = split_at(ask_nvcc(toolkit->nvcc, "--version"), " .,\n");
  if (const auto release = std::ranges::find(banner, "release"); banner.end() - release > 2) {
    nvcc.version = 1000 * std::atoi(release[1].c_str()) + 10 * std::atoi(release[2].c_str());
  }
  for (const std::string& code : split_at(ask_nvcc(toolkit->nvcc, "--list-gpu-code"), "\r\n")) {
    if (code.starts_with("sm_")) nvcc.architectures.push_back(std::atoi(code.c_str() + 3));
  }
  if (nvcc.architectures.empty()) {
    fail("build:noToolkit", "{} lists no GPU architecture. Name a working toolkit in CUDA_PATH",
         toolkit->nvcc.string());
  }
  std::ranges::sort(nvcc.architectures);
  return nvcc;
}

fs::path usual_compiler(Platform platform) {
  return platform == Platform::windows ? find_visual_cpp_compilers().front() : find_host_compiler();
}

fs::path find_compiler_for(const Nvcc& nvcc, Platform platform) {
  const bool is_windows = platform == Platform::windows;
  const fs::path usual = usual_compiler(platform);
  std::string complaint;
  const auto accepts = [&](const fs::path& compiler) {
    const auto attempt = [&] {
      const ProcessResult result = try_compiler(nvcc, compiler, platform);
      if (complaint.empty()) complaint = result.output;
      return result.status == 0 ? "accepted" : "";
    };
    return !remembered(identity(nvcc.toolkit.nvcc) + identity(compiler), attempt).empty();
  };
  const auto search = [&]() -> std::string {
    if (accepts(usual)) return usual.string();
    for (const fs::path& compiler : is_windows ? find_visual_cpp_compilers() : other_compilers()) {
      if (compiler != usual && accepts(compiler)) return compiler.string();
    }
    fail("build:noCompiler", "CUDA {} accepts none of the C++ compilers here. With {} it says:\n{}\n{}",
         cuda_version_text(nvcc.version), usual.string(), complaint,
         is_windows ? "In the Visual Studio Installer, add a version of the MSVC build tools that it supports"
                    : "Install a version of g++ that it supports, or name one in CXX");
  };
  const fs::path chosen = remembered("choice" + identity(nvcc.toolkit.nvcc) + identity(usual), search);
  return find_program(chosen.string()) ? chosen : fs::path(search());
}

Words compiler_choice(const fs::path& compiler, Platform platform) {
  if (platform == Platform::posix) return {"-ccbin", compiler.string()};
  // nvcc would otherwise run vcvars64.bat itself, each time, and for the default toolset.
  return {"-ccbin", compiler.string(), "--use-local-env"};
}

std::map<std::string, std::string> compiler_environment(const fs::path& compiler, const fs::path& folder,
                                                        Platform platform) {
  if (platform == Platform::posix) return {};
  std::map<std::string, std::string> environment = visual_cpp_environment(compiler);
  // The usual TEMP has the user's name in it, and nvcc fails on some.
  environment["TEMP"] = environment["TMP"] = short_name(folder).string();
  return environment;
}

std::string cuda_version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

bool survives_nvcc(std::string_view text, Platform platform) {
  if (platform == Platform::posix) return text.find_first_of("$`\"'\\,\n") == std::string_view::npos;
  return text.find_first_of("%&^!\"',;\n") == std::string_view::npos &&
         std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
}

fs::path scratch_folder() {
  fs::path folder = cache_folder() / "builds";
  if (!survives_nvcc(folder.string())) return plainly_named_folder(folder);
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (!problem) return folder;
  fail("build:cannotWrite", "cannot create {}: {}. Name another folder in GPULAB_CACHE", folder.string(),
       problem.message());
}

Words through_nvcc(const Words& host_words) {
  Words words;
  for (const std::string& word : host_words) {
    std::string escaped = "-Xcompiler=";
    for (const char c : shell_text(Words{word})) {
      if (c == '\\' || c == ',' || c == '"') escaped += '\\';
      escaped += c;
    }
    words.push_back(escaped);
  }
  return words;
}

}  // namespace gpulab
