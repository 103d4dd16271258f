// Plans the steps that compile each source with Visual C++ and nvcc.
#include <algorithm>
#include <cctype>

#include "build/failures.hpp"
#include "build/windows_plan.hpp"
#include "core/byte_order_mark.hpp"
#include "core/error.hpp"
#include "toolchain/fingerprints.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

Words visual_cpp_host_flags(const Planning& planning, const LanguageFlags& language) {
  // An error that MATLAB raises unwinds through extern "C" functions, which /EHsc would rule out.
  Words flags = {"/EHs", "/bigobj", runtime_flag(planning)};
  for (const std::string& flag : language.host) {
    if (flag != "/c" && flag != "/MD" && flag != flags[2]) flags.push_back(flag);
  }
  return flags;
}

// cl cannot define a macro with parameters, and nvcc would change quotes and commas, so those go in a header.
Words macro_flags(const Planning& planning, const LanguageFlags& language, Plan& plan, Words& headers) {
  std::map<std::string, std::string> last;
  Words given = planning.host_macros();
  append(given, language.macros);
  for (const std::string& flag : given) last[flag.substr(2, flag.find_first_of("=(") - 2)] = flag;
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || contains("_=.+-", std::string(1, c));
  };
  Words flags;
  std::string definitions;
  for (const auto& [name, flag] : last) {
    if (std::ranges::all_of(flag, is_plain)) {
      flags.push_back(flag);
    } else {
      const std::size_t equals = std::min(flag.find('='), flag.size());
      definitions += fmt::format("#define {} {}\n", flag.substr(2, equals - 2),
                                 equals == flag.size() ? "1" : flag.substr(equals + 1));
    }
  }
  if (!definitions.empty()) {
    // Named by its contents, so that a command changes when they do.
    const fs::path header = plan.work_folder / fmt::format("macros-{}.h", short_hash(definitions));
    plan.generated[header] = std::string(byte_order_mark) + definitions;
    headers.insert(headers.begin(), header.string());
  }
  return flags;
}

// The headers of the array runtime, as an error that explain_failure knows.
fs::path refusals_folder(Plan& plan) {
  fs::path folder = plan.work_folder / "refused";
  for (const char* header : {"gpu/mxGPUArray.h", "gpulab/sdk.hpp", "gpulab/core.hpp"}) {
    plan.generated[folder / header] = fmt::format("#error {} {}\n", header, needs_runtime_mark);
  }
  return folder;
}

std::vector<fs::path> include_folders(const Planning& planning, Plan& plan) {
  std::vector<fs::path> folders = planning.include_folders();
  folders.insert(folders.begin(), refusals_folder(plan));
  return folders;
}

Step compile_with_cl(const Planning& planning, const Input& source, Plan& plan) {
  const bool is_c = source.kind == InputKind::c;
  const LanguageFlags& language = is_c ? planning.options.flags.c : planning.options.flags.cpp;
  Words command = {planning.toolchain.cpp_compiler.string(), "/nologo", "/c",
                   (is_c ? "/Tc" : "/Tp") + source.file.string()};
  Words headers = planning.forced_headers(source.kind);
  append(command, macro_flags(planning, language, plan, headers));
  for (const fs::path& folder : include_folders(planning, plan)) command.push_back("/I" + folder.string());
  const fs::path& toolkit = planning.toolchain.nvcc.toolkit.include_folder;
  append(command, {"/I" + toolkit.string(), "/I" + (toolkit / "cccl").string()});
  for (const std::string& header : headers) command.push_back("/FI" + header);
  append(command, visual_cpp_host_flags(planning, language));
  if (!language.standard.empty()) command.push_back("/std:" + language.standard);
  return compile_step(planning, source, compiled_file(planning, plan, source), command);
}

Step compile_with_nvcc_on_windows(const Planning& planning, const Input& source, Plan& plan) {
  Words command = nvcc_command(planning, source, plan);
  append(command, nvcc_flags_on_windows(planning, plan));
  return compile_step(planning, source, compiled_file(planning, plan, source), command);
}

}  // namespace

std::string path_for_nvcc(const fs::path& file) {
  if (survives_nvcc(file.string(), Platform::windows)) return file.string();
  std::string name = short_name(fs::absolute(file)).string();
  if (name.find_first_of(",%") == std::string::npos || !fs::exists(file)) return name;
  fail(
      "build:badOption",
      "nvcc cannot take {}, whose path has a comma or a %. Rename that, or give it a drive letter with subst",
      file.string());
}

std::string runtime_flag(const Planning& planning) {
  const Flags& flags = planning.options.flags;
  for (const Words& host : {flags.cpp.host, flags.c.host}) {
    for (const char* flag : {"/MT", "/MTd", "/MDd"}) {
      if (std::ranges::count(host, flag) > 0) return flag;
    }
  }
  return "/MD";
}

Words nvcc_flags_on_windows(const Planning& planning, Plan& plan) {
  const Flags& asked = planning.options.flags;
  Words flags = compiler_choice(planning.toolchain.cpp_compiler, Platform::windows);
  append(flags, planning.toolchain.architectures);
  if (planning.device_link()) flags.emplace_back("-rdc=true");
  Words headers = planning.forced_headers(InputKind::cuda);
  append(flags, macro_flags(planning, asked.cpp, plan, headers));
  for (const fs::path& folder : include_folders(planning, plan))
    flags.push_back("-I" + path_for_nvcc(folder));
  for (const std::string& header : headers)
    append(flags, {"-include", fs::exists(header) ? path_for_nvcc(header) : header});
  for (const std::string& flag : visual_cpp_host_flags(planning, asked.cpp))
    flags.push_back("-Xcompiler=" + flag);
  if (std::ranges::count(asked.cpp.host, "/w") > 0) flags.emplace_back("-w");
  if (const std::string& standard = asked.cpp.standard; !standard.empty()) {
    flags.push_back("-std=" + (standard == "c++latest" ? "c++20" : standard));
  }
  append(flags, asked.nvcc);
  return flags;
}

void plan_compiling_on_windows(const Planning& planning, Plan& plan) {
  Stage stage;
  for (const Input& source : planning.options.inputs) {
    if (!source.is_source()) continue;
    stage.push_back((source.kind == InputKind::cuda ? compile_with_nvcc_on_windows : compile_with_cl)(
        planning, source, plan));
  }
  plan.stages.push_back(stage);
}

}  // namespace gpulab::build
