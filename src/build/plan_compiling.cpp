// Plans the steps that compile each source, on Linux.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "build/libraries.hpp"
#include "build/planning.hpp"
#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/cpu_translation.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/stand_in_headers.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

Words preprocessor_flags(const Planning& planning, const LanguageFlags& language) {
  Words flags = planning.host_macros();
  append(flags, language.macros);
  for (const fs::path& folder : planning.include_folders()) flags.push_back("-I" + folder.string());
  return flags;
}

Words forced_includes(const Planning& planning, InputKind kind) {
  Words flags;
  for (const std::string& header : planning.forced_headers(kind)) append(flags, {"-include", header});
  return flags;
}

Words host_flags(const Planning& planning, const LanguageFlags& language) {
  // An error raised by the interpreter unwinds through C too.
  Words flags = {"-fPIC", "-fexceptions", "-pthread"};
  // One "unique" symbol would keep a library's old code loaded after it is rebuilt.
  if (!planning.toolchain.is_clang && &language != &planning.options.flags.c)
    flags.emplace_back("-fno-gnu-unique");
  // Headers of a toolkit that the user names must not replace those of the one in use.
  for (const fs::path& folder : planning.options.flags.include_folders) {
    if (is_toolkit_include_folder(folder)) flags.push_back("-idirafter" + folder.string());
  }
  append(flags, language.host);
  return flags;
}

const LanguageFlags& language_of(const Planning& planning, const Input& source) {
  return source.kind == InputKind::c ? planning.options.flags.c : planning.options.flags.cpp;
}

// Those that still matter after preprocessing.
Words compiling_flags(const Planning& planning, const LanguageFlags& language) {
  Words flags = host_flags(planning, language);
  if (!language.standard.empty()) flags.push_back("-std=" + language.standard);
  return flags;
}

// Gives the flags that find them. The folder is named after them, so that none is left over in it.
Words plan_stand_ins(const Planning& planning, Plan& plan) {
  if (planning.toolchain.target != Target::cpu) return {};
  std::set<std::string> names = planning.facts.other_headers;
  names.insert(planning.lessons.headers.begin(), planning.lessons.headers.end());
  const auto headers = stand_ins_for(names);
  if (headers.empty()) return {};
  const fs::path folder = plan.work_folder / ("headers-" + short_hash(fmt::format("{}", headers)));
  for (const auto& [name, text] : headers) plan.generated[folder / name] = text;
  return {"-I" + folder.string()};
}

// `action` is -c or -E.
Step read_for_host(const Planning& planning, const Input& source, const char* action, const fs::path& output,
                   const Words& stand_ins = {}) {
  const Toolchain& toolchain = planning.toolchain;
  const LanguageFlags& language = language_of(planning, source);
  const bool is_c = source.kind == InputKind::c;
  Words command = {(is_c ? toolchain.c_compiler : toolchain.cpp_compiler).string(), action};
  const std::string extension = source.file.extension().string();
  if (is_c || extension != lower_case(extension)) append(command, {"-x", is_c ? "c" : "c++"});
  command.push_back(source.file.string());
  append(command, stand_ins);
  append(command, preprocessor_flags(planning, language));
  if (toolchain.target == Target::cpu) {
    append(command, cpu_include_flags(toolchain.root / "include"));
  } else {
    const fs::path& headers = toolchain.nvcc.toolkit.include_folder;
    if (headers != "/usr/include")
      append(command, {"-isystem", headers.string(), "-isystem", (headers / "cccl").string()});
  }
  append(command, forced_includes(planning, source.kind));
  append(command, compiling_flags(planning, language));
  return compile_step(planning, source, output, command);
}

fs::path rewriting_tool(const Planning& planning) { return planning.toolchain.root / "bin/gpulab"; }

// Follows preprocessing with one of gpulab's commands, and that with `compile`, which lacks only its files.
std::array<Step, 3> with_rewriting(const Planning& planning, const Step& preprocess, const char* how,
                                   Words compile) {
  const fs::path tool = rewriting_tool(planning);
  const fs::path& preprocessed = preprocess.output;
  const fs::path rewritten = fs::path(preprocessed).replace_extension(how) += preprocessed.extension();
  const fs::path object = fs::path(preprocessed).replace_extension(".o");
  append(compile, {rewritten.string(), "-o", object.string()});
  return {preprocess,
          {StepKind::translate,
           preprocess.subject,
           {tool.string(), how, preprocessed.string(), rewritten.string()},
           {tool, preprocessed},
           rewritten},
          {StepKind::compile, preprocess.subject, compile, {compile.front(), rewritten}, object}};
}

std::array<Step, 3> restore_for_host(const Planning& planning, const Input& source, const fs::path& stem) {
  const Step preprocess =
      read_for_host(planning, source, "-E", fs::path(stem) += source.kind == InputKind::c ? ".i" : ".ii");
  Words compile = {preprocess.command.front(), "-c"};
  if (source.kind == InputKind::c) append(compile, {"-x", "cpp-output"});
  append(compile, compiling_flags(planning, language_of(planning, source)));
  return with_rewriting(planning, preprocess, "restore", compile);
}

// nvcc preprocesses through its host compiler, for the host and for each card. The host code that it then
// writes includes CUDA's headers again.
std::string restoring_compiler(const Planning& planning) {
  return fmt::format(R"(#!/bin/sh
for output; do case $output in *.cudafe1.cpp) host_code=$output ;; esac; done
if [ -n "$host_code" ]; then {0} "$@" -E && {1} restore "$output" "$host_code" || exit; fi
{0} "$@" || exit
case $output in *.cpp[14].ii) exec {1} restore "$output" "$output" ;; esac
)",
                     shell_text({planning.toolchain.cpp_compiler.string()}),
                     shell_text({rewriting_tool(planning).string()}));
}

Step compile_with_nvcc(const Planning& planning, const Input& source, Plan& plan) {
  Words command = nvcc_command(planning, source, plan);
  append(command, nvcc_flags(planning));
  Step step = compile_step(planning, source, compiled_file(planning, plan, source), command);
  if (planning.lessons.removed_features) {
    const fs::path compiler = plan.work_folder / "restoring-compiler";
    plan.generated[compiler] = restoring_compiler(planning);
    *std::next(std::ranges::find(step.command, "-ccbin")) = compiler.string();
    step.inputs.insert(rewriting_tool(planning));
  }
  return step;
}

std::array<Step, 3> compile_for_cpu(const Planning& planning, const Input& source, const fs::path& stem,
                                    const Words& stand_ins) {
  const Toolchain& toolchain = planning.toolchain;
  const LanguageFlags& language = planning.options.flags.cpp;
  Words common = host_flags(planning, language);
  // The CPU device's headers need C++17.
  if (contains(language.standard, "++2")) common.push_back("-std=" + language.standard);
  Words preprocess = {toolchain.cpp_compiler.string(), "-E"};
  append(preprocess, cpu_preprocess_flags(toolchain.root / "include", toolchain.nvcc.toolkit.include_folder));
  append(preprocess, stand_ins);
  preprocess.push_back(source.file.string());
  append(preprocess, preprocessor_flags(planning, language));
  append(preprocess, forced_includes(planning, InputKind::cuda));
  append(preprocess, common);
  Words compile = {toolchain.cpp_compiler.string(), "-c"};
  append(compile, cpu_compile_flags());
  std::erase(compile, "-fno-gnu-unique");  // host_flags has it for the compilers that know it
  append(compile, common);
  if (std::ranges::count(language.macros, "-DGPULAB_CHECKING") > 0) append(compile, cpu_checking_flags());
  return with_rewriting(planning, compile_step(planning, source, fs::path(stem) += ".ii", preprocess),
                        "rewrite", compile);
}

}  // namespace

Words nvcc_flags(const Planning& planning) {
  const Flags& asked = planning.options.flags;
  Words flags = compiler_choice(planning.toolchain.cpp_compiler, Platform::posix);
  append(flags, planning.toolchain.architectures);
  if (planning.device_link()) flags.emplace_back("-rdc=true");
  // All go the same way, to keep their order.
  const Words preprocessor = preprocessor_flags(planning, asked.cpp);
  append(flags, std::ranges::all_of(preprocessor, [](const std::string& flag) { return survives_nvcc(flag); })
                    ? preprocessor
                    : through_nvcc(preprocessor));
  append(flags, forced_includes(planning, InputKind::cuda));
  append(flags, through_nvcc(host_flags(planning, asked.cpp)));
  if (std::ranges::count(asked.cpp.host, "-w") > 0) flags.emplace_back("-w");
  if (const std::string& standard = asked.cpp.standard; !standard.empty()) {
    flags.push_back("-std=c" + standard.substr(standard.find("++")));
  }
  append(flags, asked.nvcc);
  return flags;
}

void plan_compiling(const Planning& planning, Plan& plan) {
  const Words stand_ins = plan_stand_ins(planning, plan);
  Stage preprocessing;
  Stage rewriting;
  Stage compiling;
  for (const Input& source : planning.options.inputs) {
    if (!source.is_source()) continue;
    const fs::path stem = work_stem(plan, source);
    const bool is_cuda = source.kind == InputKind::cuda;
    if (is_cuda && planning.toolchain.target == Target::cuda) {
      compiling.push_back(compile_with_nvcc(planning, source, plan));
    } else if (!is_cuda && !planning.lessons.removed_features) {
      compiling.push_back(read_for_host(planning, source, "-c", fs::path(stem) += ".o", stand_ins));
    } else {
      const std::array<Step, 3> steps = is_cuda ? compile_for_cpu(planning, source, stem, stand_ins)
                                                : restore_for_host(planning, source, stem);
      preprocessing.push_back(steps[0]);
      rewriting.push_back(steps[1]);
      compiling.push_back(steps[2]);
    }
  }
  plan.stages.insert(plan.stages.end(), {preprocessing, rewriting, compiling});
}

}  // namespace gpulab::build
