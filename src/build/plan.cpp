#include "build/plan.hpp"

#include <algorithm>
#include <cctype>

#include "build/libraries.hpp"
#include "build/windows_plan.hpp"
#include "core/byte_order_mark.hpp"
#include "core/error.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/ptx_flags.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

constexpr int first_cuda_without_thread_calls = 13000;

// Short, since two of them and nvcc's additions must fit in the 260 characters of a Windows path.
std::string plain_name(const fs::path& file) {
  std::string name = file.filename().string().substr(0, 32);
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
  return name + "-" + short_hash(fs::absolute(file).lexically_normal().string()).substr(0, 12);
}

const Input& first_source(const Options& options) {
  const auto found = std::ranges::find_if(options.inputs, &Input::is_source);
  return found == options.inputs.end() ? options.inputs.front() : *found;
}

const char* compiled_extension(const Options& options) {
  if (options.product == Product::ptx) return ".ptx";
  return options.flags.platform == Platform::windows ? ".obj" : ".o";
}

// As with MATLAB's mex, x.cu gives x.o. Only when x.cpp is there too does it give x.cu.o.
fs::path compiled_name(const Options& options, const Input& source) {
  const auto shares_stem = [&](const Input& other) {
    return other.is_source() && &other != &source && other.file.stem() == source.file.stem();
  };
  const bool is_ambiguous = options.product != Product::ptx && source.kind == InputKind::cuda &&
                            std::ranges::any_of(options.inputs, shares_stem);
  return (is_ambiguous ? source.file.filename() : source.file.stem()) += compiled_extension(options);
}

Words users_preprocessor_flags(const Options& options) {
  Words flags = options.flags.cpp.macros;
  for (const fs::path& folder : options.flags.include_folders) {
    if (!is_toolkit_include_folder(folder)) flags.push_back("-I" + fs::absolute(folder).string());
  }
  return flags;
}

void deliver_compiled(const Planning& planning, Plan& plan) {
  const Options& options = planning.options;
  const bool is_ptx = options.product == Product::ptx;
  for (const Input& input : options.inputs) {
    if (!input.is_source() || (is_ptx && input.kind != InputKind::cuda)) {
      fail("build:badOption", "{} cannot compile {}. Give it only {}", is_ptx ? "-ptx" : "-c",
           input.file.string(), is_ptx ? ".cu files" : "sources");
    }
    const fs::path to = options.inputs.size() == 1 ? main_output(options, planning.toolchain.host)
                                                   : options.output_folder / compiled_name(options, input);
    if (std::ranges::count(plan.deliveries, to, &Delivery::to) > 0) {
      fail("build:badOption", "two sources would both give {}. Compile them into different folders",
           to.string());
    }
    plan.deliveries.push_back({compiled_file(planning, plan, input), to,
                               is_ptx ? ptx_comment_for(users_preprocessor_flags(options)) : ""});
  }
}

}  // namespace

fs::path main_output(const Options& options, const MexHost& host) {
  const bool is_named = options.output.has_filename();
  const fs::path folder = options.output_folder / options.output.parent_path();
  fs::path name = is_named ? options.output.filename() : first_source(options).file.stem();
  if (!is_named && name.extension() == ".cpp") name = name.stem();  // nvcc -cuda writes x.cu.cpp.ii
  if (!is_named && name.extension() == ".cu") name = name.stem();

  switch (options.product) {
    case Product::mex:
      if (name.extension().string().starts_with(".mex")) name = name.stem();
      return (folder / name) += host.extension;
    case Product::shared_library:
      if (host.platform == Platform::windows)
        return (folder / (name.extension() == ".dll" ? name.stem() : name)) += ".dll";
      if (is_named && contains(name.string(), ".so")) return folder / name;
      return folder / fmt::format("{}{}.so", name.string().starts_with("lib") ? "" : "lib", name.string());
    default:
      const fs::path usual = compiled_name(options, first_source(options));
      return folder / (is_named ? name.replace_extension(usual.extension()) : usual);
  }
}

fs::path work_folder(const Options& options, const Toolchain& toolchain) {
  const char* target = toolchain.target == Target::cpu ? "-cpu" : "-cuda";
  return toolchain.scratch / (plain_name(main_output(options, toolchain.host)) + target);
}

fs::path work_stem(const Plan& plan, const Input& input) { return plan.work_folder / plain_name(input.file); }

fs::path compiled_file(const Planning& planning, const Plan& plan, const Input& source) {
  return work_stem(plan, source) += compiled_extension(planning.options);
}

Words Planning::host_macros() const {
  Words macros = {"-DMATLAB_MEX_FILE"};
  append(macros,
         options.interleaved_complex ? toolchain.host.interleaved_macros : toolchain.host.separate_macros);
  return macros;
}

std::vector<fs::path> Planning::include_folders() const {
  std::vector<fs::path> folders = options.flags.include_folders;
  std::erase_if(folders, is_toolkit_include_folder);
  folders.insert(folders.end(), toolchain.host.include_folders.begin(), toolchain.host.include_folders.end());
  folders.push_back(toolchain.root / "include");
  return folders;
}

Words Planning::forced_headers(InputKind kind) const {
  Words headers;
  if (toolchain.target == Target::cpu || toolchain.nvcc.version >= first_cuda_without_thread_calls) {
    headers.emplace_back("gpulab/compatibility/removed_calls.h");
  }
  if (lessons.removed_features) headers.emplace_back("gpulab/compatibility/removed_features.h");
  append(headers, options.flags.forced_headers);
  if (kind == InputKind::cuda && lessons.own_atomic_add)
    headers.emplace_back("gpulab/compatibility/own_atomic_add.cuh");
  return headers;
}

Words nvcc_command(const Planning& planning, const Input& source, Plan& plan) {
  fs::path given = source.file;
  const fs::path real = fs::canonical(source.file);
  if (!survives_nvcc(real.string() + given.string(), plan.platform)) {
    // Messages and the debugger still name the user's file.
    const std::string name = (short_name(real.parent_path()) / real.filename()).generic_string();
    given = work_stem(plan, source) += ".cu";
    plan.generated[given] =
        fmt::format("{}#include {}\n", plan.platform == Platform::windows ? byte_order_mark : "",
                    contains(name, "\"") ? "<" + name + ">" : '"' + name + '"');
  }
  Words command = {planning.toolchain.nvcc.toolkit.nvcc.string(),
                   planning.options.product == Product::ptx ? "-ptx" : "-c"};
  if (given.extension() != ".cu") append(command, {"-x", "cu"});
  command.push_back(given.string());
  return command;
}

Step compile_step(const Planning& planning, const Input& source, const fs::path& output, Words command) {
  FileSet inputs = planning.facts.headers.at(source.file);
  inputs.insert({source.file, command.front(), planning.toolchain.cpp_compiler});
  const bool is_cl = planning.toolchain.host.platform == Platform::windows && source.kind != InputKind::cuda;
  const fs::path listing = fs::path(output).replace_extension(is_cl ? ".json" : ".d");
  append(command, is_cl ? Words{"/Fo" + output.string(), "/sourceDependencies", listing.string()}
                        : Words{"-o", output.string(), "-MD", "-MF", listing.string()});
  return {StepKind::compile, source.file, command, inputs, output, listing};
}

Plan make_plan(const Options& options, const InputFacts& facts, const Toolchain& toolchain,
               const Lessons& lessons) {
  const Planning planning = {options, facts, toolchain, lessons};
  Plan plan;
  plan.work_folder = work_folder(options, toolchain);
  plan.platform = toolchain.host.platform;
  plan.environment = compiler_environment(toolchain.cpp_compiler, plan.work_folder, plan.platform);
  const bool is_windows = plan.platform == Platform::windows;
  (is_windows ? plan_compiling_on_windows : plan_compiling)(planning, plan);
  if (options.product == Product::objects || options.product == Product::ptx) {
    deliver_compiled(planning, plan);
  } else {
    (is_windows ? plan_linking_on_windows : plan_linking)(planning, plan);
  }
  std::erase_if(plan.stages, [](const Stage& stage) { return stage.empty(); });
  return plan;
}

}  // namespace gpulab::build
