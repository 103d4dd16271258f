// Plans the steps that link a MEX file or a library, on Linux.
#include <algorithm>

#include "build/libraries.hpp"
#include "build/planning.hpp"
#include "core/error.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

// Everything else is hidden, so that no two MEX files share a name by accident.
std::string exported_names(const MexHost& host) {
  return fmt::format(
      "{{ global: mexFunction; {}; local: *; }};\n",
      host.is_matlab()
          ? "mexfilerequiredapiversion; mexCreateMexFunction; mexDestroyMexFunction; mexFunctionAdapter"
          : "gpulab_mex_hand_over_v1; __mx_has_interleaved_complex__; __octave_mex_soversion__");
}

// Sends the calls that run the interpreter through the shim, under each name that MATLAB's headers give them.
Words callback_flags(const MexHost& host) {
  Words flags;
  for (const char* ending : {"", "WithObject", "_800"}) {
    flags.push_back(
        fmt::format("-Wl,--wrap=mexCallMATLAB{0},--wrap=mexCallMATLABWithTrap{0},"
                    "--wrap=mexEvalString{0},--wrap=mexEvalStringWithTrap{0}",
                    ending));
    if (!host.is_matlab()) break;
  }
  return flags;
}

constexpr int first_cuda_without_texture_references = 12000;
constexpr int first_cuda_without_clock_fields = 13000;

// Sends calls through gpulab/compatibility/wrapped_calls.c.
std::string wrapping_flag(int cuda_version) {
  std::string flag = "-Wl,--wrap=cudaFreeArray,--wrap=__cudaPopCallConfiguration";
  for (const char* launch : {"LaunchKernel", "LaunchCooperativeKernel", "LaunchKernelExC", "GraphLaunch"})
    flag += fmt::format(",--wrap=cuda{0},--wrap=cuda{0}_ptsz", launch);
  return cuda_version < first_cuda_without_clock_fields ? flag : flag + ",--wrap=cudaGetDeviceProperties";
}

class Linking : public LinkPlanner {
 public:
  using LinkPlanner::LinkPlanner;

  void add_stages() {
    sort_inputs();
    add_users_libraries();
    const Words wrapper = wrap_runtime_calls();
    if (planning_.device_link()) link_device_code();
    Words command = {toolchain_.cpp_compiler.string(), "-shared", "-pthread", "-Wl,--no-undefined",
                     "-Wl,--disable-new-dtags"};
    if (options_.product == Product::mex) {
      append(command, wrap_gateway());
    } else {
      append(command, objects_);
      append(command, {"-Xlinker", "-soname=" + destination_.filename().string()});
    }
    append(command, wrapper);
    append(command, wrapping_);
    append(command, libraries_);
    command.emplace_back("-Wl,--as-needed");
    append(command, implied_libraries());
    const fs::path output = plan_.work_folder / "linked.so";
    append(command, {"-o", output.string()});
    add_step(command, output);
    plan_.deliveries.push_back({output, destination_});
  }

 private:
  // Each word that names a file is an input, and so is each file that a -l could stand for.
  void add_step(const Words& command, const fs::path& output) {
    FileSet inputs = library_files_;
    for (const std::string& word : command) {
      if (!word.starts_with('-') && word != output.string()) inputs.insert(word);
    }
    plan_.stages.push_back({{StepKind::link, destination_, command, inputs, output}});
  }

  void sort_inputs() {
    for (const Input& input : options_.inputs) {
      if (input.is_source()) {
        objects_.push_back(compiled_file(planning_, plan_, input).string());
      } else if (input.kind == InputKind::object) {
        objects_.push_back(input.file.string());
      } else if (input.kind == InputKind::archive) {
        archives_.push_back(input.file.string());
      } else {
        libraries_.push_back(fs::absolute(input.file).string());
        search_at_load(fs::absolute(input.file).parent_path());
      }
    }
    append(libraries_, archives_);
  }

  // Beside the result first, so that a project still loads after it is moved as a whole.
  void search_at_load(const fs::path& folder) {
    const fs::path absolute = fs::weakly_canonical(fs::absolute(folder));
    // The driver's stubs link, but must never load.
    if (!fs::is_directory(absolute) || absolute.filename() == "stubs") return;
    const fs::path relative =
        absolute.lexically_relative(fs::weakly_canonical(fs::absolute(destination_)).parent_path());
    append(libraries_,
           {"-Xlinker", "-rpath=$ORIGIN/" + relative.string(), "-Xlinker", "-rpath=" + absolute.string()});
  }

  // The flags for a library, which may be one that only MATLAB has.
  Words flags_for(std::string name) const {
    if (name.starts_with("lib") &&
        (name.starts_with("libmw") || toolchain_.host.libraries.contains(name.substr(3)))) {
      name.erase(0, 3);
    }
    if (name == "mwgpu" || name == "gpu" || name == "mwgpumexbinder") return {};  // the shim has it
    if (toolchain_.target == Target::cpu && is_nvidia_library(name)) return {};
    const auto found = toolchain_.host.libraries.find(name);
    return found == toolchain_.host.libraries.end() ? Words{"-l" + name} : found->second;
  }

  void add_users_libraries() {
    for (const std::string& flag : options_.flags.link) {
      append(libraries_, flag.starts_with("-l") ? flags_for(flag.substr(2)) : Words{flag});
      if (flag.starts_with("-L")) search_at_load(flag.substr(2));
    }
  }

  Words implied_libraries() const {
    const bool is_gpu = toolchain_.target == Target::cuda;
    const fs::path folder = is_gpu ? toolchain_.nvcc.toolkit.library_folder : toolchain_.host.runtime_folder;
    Words flags = {"-L" + folder.string(), "-Xlinker", "-rpath=" + folder.string()};
    if (is_gpu) flags.push_back("-L" + (folder / "stubs").string());
    for (const std::string& library : toolchain_.libraries) append(flags, flags_for(library));
    if (planning_.device_link()) flags.emplace_back("-lcudadevrt");
    append(flags, is_gpu ? Words{"-lcudart_static", "-lrt"} : Words{"-lgpulab"});
    append(flags, toolchain_.host.link_flags);
    if (toolchain_.static_cpp_runtime) flags.emplace_back("-static-libstdc++");
    flags.emplace_back("-ldl");
    return flags;
  }

  // No object can tell whether another uses what CUDA removed, so every link has it.
  Words wrap_runtime_calls() {
    const int version = toolchain_.nvcc.version;
    if (toolchain_.target != Target::cuda || planning_.facts.is_plain ||
        version < first_cuda_without_texture_references)
      return {};
    wrapping_ = {wrapping_flag(version)};
    return {compile_part(toolchain_.root / "include/gpulab/compatibility/wrapped_calls.c",
                         {"-I" + toolchain_.nvcc.toolkit.include_folder.string()})};
  }

  void link_device_code() {
    Words command = {toolchain_.nvcc.toolkit.nvcc.string(), "-dlink", "-ccbin",
                     toolchain_.cpp_compiler.string(), "-Xcompiler=-fPIC"};
    append(command, toolchain_.architectures);
    if (std::ranges::count(options_.flags.nvcc, "-G") > 0) command.emplace_back("-G");
    Words files = objects_;
    append(files, archives_);
    for (const fs::path& file : library_files_) {
      if (file.extension() == ".a" && fs::exists(file)) files.push_back(file.string());
    }
    for (const fs::path file : files) {
      fs::path given = file;
      if (!survives_nvcc(file.string())) {
        given = work_stem(plan_, {file}) += file.extension();
        add_step({"cp", file.string(), given.string()}, given);
      }
      command.push_back(given.string());
    }
    const fs::path output = plan_.work_folder / "device.o";
    append(command, {"-lcudadevrt", "-o", output.string()});
    add_step(command, output);
    objects_.push_back(output.string());
  }

  // The shim exports mexFunction, and calls the user's under another name. Renaming it in the object
  // works however that was compiled.
  Words wrap_gateway() {
    const fs::path combined = plan_.work_folder / "combined.o";
    const fs::path renamed = plan_.work_folder / "renamed.o";
    Words combine = {toolchain_.cpp_compiler.string(), "-r", "-nostdlib", "-o", combined.string()};
    const auto is_lto = [](const std::string& flag) { return flag.starts_with("-flto"); };
    if (std::ranges::any_of(options_.flags.cpp.host, is_lto) ||
        std::ranges::any_of(options_.flags.c.host, is_lto)) {
      append(combine, {"-flto", toolchain_.is_clang ? "-fPIC" : "-flinker-output=nolto-rel"});
    }
    append(combine, wrapping_);  // an archive may be the runtime itself
    append(combine, objects_);
    if (!archives_.empty()) combine.emplace_back("-Wl,-u,mexFunction");
    append(combine, archives_);
    add_step(combine, combined);
    add_step(
        {"objcopy", "--redefine-sym", "mexFunction=gpulab_user_gateway", combined.string(), renamed.string()},
        renamed);

    const fs::path exports = plan_.work_folder / "exports.map";
    plan_.generated[exports] = exported_names(toolchain_.host);
    // The archives follow the shim, so its mexFunction is the one taken.
    Words flags = {renamed.string(), "-Wl,-u,mexFunction"};
    append(flags, toolchain_.host.is_matlab() ? compile_shim() : Words{built_shim().string()});
    append(flags, callback_flags(toolchain_.host));
    append(flags, {"-Wl,--version-script=" + exports.string(),
                   fmt::format("-Wl,--defsym=gpulab_mex_device=gpulab_device_{}",
                               toolchain_.target == Target::cpu ? "cpu" : "cuda")});
    return flags;
  }

  fs::path built_shim() const {
    return toolchain_.host.shim_folder /
           (options_.interleaved_complex ? "libgpulab_mex_R2018a.a" : "libgpulab_mex_R2017b.a");
  }

  // For MATLAB. A gateway without const is in an archive, so that it is linked only if it is needed.
  Words compile_shim() {
    const MexHost& host = toolchain_.host;
    const std::string archive = (plan_.work_folder / "mutable_gateway.a").string();
    Words flags = planning_.host_macros();
    append(flags,
           {"-I" + host.include_folders.front().string(), "-I" + (toolchain_.root / "include").string()});
    const std::string member = compile_part(host.shim_folder / "mutable_gateway.cpp", flags);
    add_step({"ar", "rcsD", archive, member}, archive);
    return {compile_part(host.version_source, flags), compile_part(host.shim_folder / "matlab.cpp", flags),
            archive};
  }

  // Beside the user's sources, and with none of their flags.
  std::string compile_part(const fs::path& source, const Words& flags) {
    const fs::path object = (plan_.work_folder / source.stem()) += ".o";
    const fs::path listing = fs::path(object).replace_extension(".d");
    Words command = {toolchain_.cpp_compiler.string(), "-c", "-O1", "-fPIC", "-pthread"};
    append(command, source.extension() == ".c" ? Words{"-x", "c"} : Words{"-std=c++17"});
    append(command, flags);
    append(command, {source.string(), "-o", object.string(), "-MD", "-MF", listing.string()});
    plan_.stages[compiling_].push_back(
        {StepKind::compile, source, command, {toolchain_.cpp_compiler, source}, object, listing});
    return object.string();
  }

  const std::size_t compiling_ = plan_.stages.size() - 1;  // the stage that makes the objects
  Words archives_;
  Words wrapping_;
  const FileSet library_files_ = library_candidates(options_);
};

}  // namespace

void plan_linking(const Planning& planning, Plan& plan) { Linking(planning, plan).add_stages(); }

}  // namespace gpulab::build
