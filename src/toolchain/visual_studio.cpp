#include "toolchain/visual_studio.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"
#include "toolchain/system.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

// That of Visual Studio 2019 16.7, the first with /sourceDependencies.
constexpr std::string_view oldest_toolset = "14.27";

constexpr std::array kept_variables = {"PATH", "INCLUDE", "LIB"};

constexpr std::string_view install_advice =
    "Install Visual Studio 2019 or later, or its Build Tools, with 'Desktop development with C++'";

// A compiler is VC/Tools/MSVC/TOOLSET/bin/Hostx64/x64/cl.exe.
fs::path toolset_folder(const fs::path& compiler) {
  return compiler.parent_path().parent_path().parent_path().parent_path();
}

std::string toolset(const fs::path& compiler) { return toolset_folder(compiler).filename().string(); }

fs::path setup_script(const fs::path& compiler) {
  return (toolset_folder(compiler) / "../../../Auxiliary/Build/vcvars64.bat").lexically_normal();
}

fs::path program_files_x86() { return environment_variable("ProgramFiles(x86)"); }

Words installations() {
  auto vswhere = as_program(program_files_x86() / "Microsoft Visual Studio/Installer/vswhere");
  if (!vswhere) vswhere = find_program("vswhere");
  if (!vswhere) return {};
  // Without -products it leaves out the Build Tools.
  const ProcessResult result = run_process(
      {{vswhere->string(), "-products", "*", "-prerelease", "-utf8", "-property", "installationPath"}});
  const std::string output = from_console_encoding(result.output);
  if (result.status == 0) return split_at(output, "\r\n");
  fail("build:noCompiler", "{} failed with status {}:\n{}\nUpdate or repair the Visual Studio Installer",
       vswhere->string(), result.status, output);
}

std::string from_utf16(std::string_view bytes) {
  std::u16string text(bytes.size() / sizeof(char16_t), u'\0');
  std::memcpy(text.data(), bytes.data(), text.size() * sizeof(char16_t));
  return fs::path(text).string();
}

// A line NAME=value for each kept variable. The others may hold secrets, and this goes into the cache.
std::string run_setup_script(const fs::path& compiler) {
  const fs::path script = setup_script(compiler);
  const std::string version = "-vcvars_ver=" + toolset(compiler);
  // Starting in the script's folder keeps its path from cmd's parser. /u makes `set` write UTF-16.
  const ProcessResult result = run_process({{environment_variable("ComSpec"), "/d", "/u", "/c",
                                             ".\\vcvars64.bat", version, ">nul", "2>&1", "&&", "set"},
                                            {{"VSCMD_SKIP_SENDTELEMETRY", "1"}},
                                            script.parent_path()});
  const Words lines = result.status == 0 ? split_at(from_utf16(result.output), "\r\n") : Words();
  std::string kept;
  for (const std::string name : kept_variables) {
    const auto line = std::ranges::find_if(
        lines, [&](const std::string& text) { return lower_case(text).starts_with(lower_case(name) + "="); });
    if (line == lines.end()) {
      fail("build:noCompiler",
           "Visual Studio could not set up its compiler. To see why, run this at a command prompt:\n  {}",
           batch_text({script.string(), version}));
    }
    kept += name + line->substr(name.size()) + "\n";
  }
  return kept;
}

}  // namespace

std::vector<fs::path> find_visual_cpp_compilers() {
  std::vector<fs::path> compilers;
  for (const fs::path installation : installations()) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(installation / "VC/Tools/MSVC", ignored)) {
      const auto compiler = as_program(entry.path() / "bin/Hostx64/x64/cl");
      if (compiler && is_visual_cpp_compiler(*compiler)) compilers.push_back(*compiler);
    }
  }
  std::ranges::stable_sort(compilers, std::greater(), toolset);
  if (const auto chosen = find_program("cl"); chosen && is_visual_cpp_compiler(*chosen)) {
    compilers.insert(compilers.begin(), *chosen);
  }
  if (compilers.empty())
    fail("build:noCompiler", "nvcc needs Visual C++, which is not here. {}", install_advice);
  return compilers;
}

bool is_visual_cpp_compiler(const fs::path& program) {
  return lower_case((program.parent_path().filename() / program.stem()).generic_string()) == "x64/cl" &&
         toolset(program) >= oldest_toolset && fs::exists(setup_script(program));
}

std::map<std::string, std::string> visual_cpp_environment(const fs::path& compiler) {
  // The script takes seconds. It adds to the variables, and picks the newest Windows SDK.
  std::string question = compiler.string() + quick_fingerprint(compiler) +
                         quick_fingerprint(program_files_x86() / "Windows Kits/10/Include");
  for (const char* name : kept_variables) question += "\n" + environment_variable(name);
  std::map<std::string, std::string> environment;
  for (const std::string& line :
       split_at(remembered(question, [&] { return run_setup_script(compiler); }), "\n")) {
    environment[line.substr(0, line.find('='))] = line.substr(line.find('=') + 1);
  }
  return environment;
}

}  // namespace gpulab
