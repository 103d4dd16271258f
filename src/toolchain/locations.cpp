#include "toolchain/locations.hpp"

#include <array>
#include <map>

#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/system.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

constexpr std::array toolkit_variables = {"MW_NVCC_PATH", "CUDA_PATH", "CUDA_HOME"};

std::string without_quotes(const std::string& text) {
  const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

// NVIDIA's installers, conda and Debian each lay the toolkit out in their own way.
fs::path folder_with(const fs::path& root, std::initializer_list<const char*> files) {
  std::error_code ignored;
  for (const char* file : files) {
    if (fs::exists(root / file, ignored)) return (root / file).parent_path().make_preferred();
  }
  return (root / *files.begin()).parent_path();
}

std::optional<fs::path> nvcc_in(const fs::path& named) {
  if (named.empty()) return std::nullopt;
  for (const fs::path& nvcc : {named / "nvcc", named / "bin/nvcc", named}) {
    if (auto found = as_program(nvcc)) return found;
  }
  return std::nullopt;
}

std::vector<fs::path> usual_toolkit_folders() {
  if (this_platform == Platform::posix) return {"/usr/local/cuda", "/opt/cuda", fetched_cuda_folder(13)};
  return versions_in(fs::path(environment_variable("ProgramFiles")) / "NVIDIA GPU Computing Toolkit/CUDA",
                     "v");
}

CudaToolkit toolkit_around(const fs::path& nvcc) {
  // nvcc finds its own parts from the path that it was called by, so that must not be a link.
  const fs::path program = fs::canonical(nvcc);
  const fs::path root = program.parent_path().parent_path();
  return {.nvcc = program,
          .include_folder =
              folder_with(root, {"include/cuda_runtime.h", "targets/x86_64-linux/include/cuda_runtime.h"}),
          .library_folder =
              folder_with(root, {"lib64/libcudart_static.a", "targets/x86_64-linux/lib/libcudart_static.a",
                                 "lib/x86_64-linux-gnu/libcudart_static.a", "lib/libcudart_static.a",
                                 "lib/x64/cudart_static.lib", "lib/cudart_static.lib"})};
}

}  // namespace

std::string environment_variable(const char* name) {
  return without_quotes(exact_environment_variable(name).value_or(""));
}

std::vector<fs::path> folders_on_path() {
  std::vector<fs::path> folders;
  const char* separator = this_platform == Platform::windows ? ";" : ":";
  for (const std::string& folder : split_at(exact_environment_variable("PATH").value_or(""), separator)) {
    folders.emplace_back(without_quotes(folder));
  }
  return folders;
}

std::optional<fs::path> find_program(std::string_view name) {
  for (const fs::path& folder :
       fs::path(name).has_parent_path() ? std::vector<fs::path>(1) : folders_on_path()) {
    if (const auto program = as_program(folder / name)) return fs::absolute(*program);
  }
  return std::nullopt;
}

fs::path find_host_compiler() {
  if (const std::string chosen = environment_variable("CXX"); !chosen.empty()) {
    if (auto found = find_program(chosen)) return *found;
    fail("build:noCompiler", "CXX is set to '{}', which is not a program. Correct it or unset it", chosen);
  }
  for (const char* name : {"g++", "c++", "clang++"}) {
    if (auto found = find_program(name)) return *found;
  }
  fail("build:noCompiler",
       "there is no C++ compiler on PATH. Install one (sudo apt install g++), or name it in CXX");
}

std::optional<CudaToolkit> find_cuda_toolkit() {
  for (const char* variable : toolkit_variables) {
    if (auto nvcc = nvcc_in(environment_variable(variable))) return toolkit_around(*nvcc);
  }
  if (auto nvcc = find_program("nvcc")) return toolkit_around(*nvcc);
  if (!wrong_toolkit_setting().empty()) return std::nullopt;
  for (const fs::path& folder : usual_toolkit_folders()) {
    if (auto nvcc = nvcc_in(folder)) return toolkit_around(*nvcc);
  }
  return std::nullopt;
}

std::string wrong_toolkit_setting() {
  for (const char* variable : toolkit_variables) {
    const std::string named = environment_variable(variable);
    if (nvcc_in(named)) break;
    if (!named.empty()) return fmt::format("{} names {}, which has no nvcc", variable, named);
  }
  return "";
}

fs::path fetched_cuda_folder(int major) {
  const fs::path named = environment_variable("XDG_DATA_HOME");
  const fs::path data = named.is_absolute() ? named : fs::path(environment_variable("HOME")) / ".local/share";
  return data / fmt::format("gpulab/cuda-{}", major);
}

std::string fetch_command() { return shell_text(Words{(installation_root() / "bin/gpulab-fetch").string()}); }

std::vector<fs::path> versions_in(const fs::path& parent, std::string_view prefix) {
  // First by where the point is, so that v9.2 comes after v12.4.
  std::map<std::pair<std::size_t, std::string>, fs::path, std::greater<>> found;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(parent, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(prefix)) found[{name.find('.'), name}] = entry.path();
  }
  std::vector<fs::path> folders;
  for (const auto& [version, folder] : found) folders.push_back(folder);
  return folders;
}

fs::path installation_root() { return own_binary().parent_path().parent_path(); }

fs::path cache_folder() {
  if (const fs::path named = environment_variable("GPULAB_CACHE"); !named.empty()) return fs::absolute(named);
  return default_cache_folder();
}

}  // namespace gpulab
