// Plans the steps that link a MEX file or a library with Visual C++.
#include <algorithm>

#include "build/windows_plan.hpp"
#include "core/error.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

// What -l means there. Nothing stands for what is part of the C library, or of the array runtime.
std::string windows_name(std::string library) {
  if (lower_case(library).ends_with(".lib")) library.erase(library.rfind('.'));
  static const std::map<std::string, std::string> names = {{"m", ""},
                                                           {"dl", ""},
                                                           {"rt", ""},
                                                           {"pthread", ""},
                                                           {"stdc++", ""},
                                                           {"gomp", ""},
                                                           {"gpu", ""},
                                                           {"mwgpu", ""},
                                                           {"libmwgpu", ""},
                                                           {"culibos", ""},
                                                           {"mwgpumexbinder", ""},
                                                           {"GL", "opengl32"},
                                                           {"GLU", "glu32"},
                                                           {"GLEW", "glew32"},
                                                           {"nvidia-ml", "nvml"}};
  const auto found = names.find(library);
  return found == names.end() ? library : found->second;
}

class WindowsLinking : public LinkPlanner {
 public:
  using LinkPlanner::LinkPlanner;

  void add_stages() {
    sort_inputs();
    add_libraries();
    if (planning_.device_link()) link_device_code();
    // A DLL's import library records this name, so it is the final one.
    const fs::path output = plan_.work_folder / destination_.filename();
    const fs::path imports = fs::path(output).replace_extension(".lib");
    Words command = {(toolchain_.cpp_compiler.parent_path() / "link").string(), "/NOLOGO", "/DLL",
                     "/INCREMENTAL:NO", "/MANIFEST:NO"};
    if (options_.debug) command.emplace_back("/DEBUG");
    // NVIDIA's static libraries ask for the static C library, and work with the shared one.
    if (runtime_flag(planning_) != "/MT") command.emplace_back("/NODEFAULTLIB:libcmt");
    if (options_.product == Product::mex) {
      append(command, {"/EXPORT:mexFunction", "/EXPORT:mexfilerequiredapiversion"});
      objects_.push_back(compile_version_source());
    } else {
      plan_.deliveries.push_back({imports, fs::path(destination_).replace_extension(".lib")});
    }
    for (const fs::path& folder : folders_) command.push_back("/LIBPATH:" + folder.string());
    append(command, flags_);
    append(command, objects_);
    append(command, libraries_);
    append(command, {"/IMPLIB:" + imports.string(), "/OUT:" + output.string()});
    add_step(command, output);
    plan_.deliveries.push_back({output, destination_});
  }

 private:
  void add_step(const Words& command, const fs::path& output) {
    FileSet inputs(objects_.begin(), objects_.end());
    inputs.insert(users_libraries_.begin(), users_libraries_.end());
    inputs.insert(toolchain_.cpp_compiler);
    plan_.stages.push_back({{StepKind::link, destination_, command, inputs, output}});
  }

  void sort_inputs() {
    for (const Input& input : options_.inputs) {
      if (input.is_source() || input.kind == InputKind::object) {
        objects_.push_back(
            (input.is_source() ? compiled_file(planning_, plan_, input) : input.file).string());
        continue;
      }
      const fs::path library = fs::path(input.file).replace_extension(".lib");
      if (!fs::exists(library)) {
        fail("build:missingLibrary",
             "{} is linked through its import library, but there is no {}. Name that file",
             input.file.string(), library.string());
      }
      users_libraries_.push_back(library.string());
    }
    libraries_ = users_libraries_;
  }

  // As with MATLAB's mex, -lname is name.lib or libname.lib.
  static std::optional<fs::path> find_library(const std::string& name, const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) {
      for (const std::string& file : {name + ".lib", "lib" + name + ".lib"}) {
        if (fs::exists(folder / file)) return folder / file;
      }
    }
    return std::nullopt;
  }

  void add_library(const std::string& given, const std::vector<fs::path>& users_folders, bool is_asked_for) {
    const std::string name = windows_name(given);
    if (name.empty()) return;
    if (const auto own = find_library(name, users_folders)) {
      users_libraries_.push_back(own->string());
      libraries_.push_back(own->string());
    } else if (const auto known = find_library(name, folders_)) {
      libraries_.push_back(known->filename().string());
    } else if (is_asked_for || name == "opengl32" || name == "glu32") {
      libraries_.push_back(name + ".lib");  // the linker has the Windows SDK's folders
    }
  }

  void add_libraries() {
    std::vector<fs::path> users_folders = {"."};
    for (const std::string& flag : options_.flags.link) {
      if (flag.starts_with("-L")) users_folders.emplace_back(flag.substr(2));
    }
    folders_.assign(users_folders.begin() + 1, users_folders.end());
    folders_.insert(folders_.end(), {toolchain_.nvcc.toolkit.library_folder, toolchain_.host.library_folder});
    for (const std::string& flag : options_.flags.link) {
      if (flag.starts_with("-l")) {
        add_library(flag.substr(2), users_folders, true);
      } else if (!flag.starts_with('/') && !flag.starts_with("-L") && lower_case(flag).ends_with(".lib")) {
        add_library(flag, users_folders, true);
      } else if (!flag.starts_with("-L")) {
        flags_.push_back(flag);
      }
    }
    for (const std::string& library : planning_.facts.libraries) add_library(library, {}, false);
    if (planning_.device_link()) libraries_.emplace_back("cudadevrt.lib");
    if (std::ranges::count(libraries_, "cudart.lib") == 0) libraries_.emplace_back("cudart_static.lib");
    append(libraries_, toolchain_.host.link_flags);
    append(libraries_,
           {"kernel32.lib", "user32.lib", "gdi32.lib", "advapi32.lib", "shell32.lib", "ole32.lib"});
  }

  void link_device_code() {
    Words command = {toolchain_.nvcc.toolkit.nvcc.string(), "-dlink"};
    append(command, compiler_choice(toolchain_.cpp_compiler, Platform::windows));
    command.push_back("-Xcompiler=" + runtime_flag(planning_));
    append(command, toolchain_.architectures);
    if (std::ranges::count(options_.flags.nvcc, "-G") > 0) command.emplace_back("-G");
    for (const Words& files : {objects_, users_libraries_}) {
      for (const fs::path file : files) {
        // nvcc goes by the extension, which a short name would put in capitals.
        command.push_back((fs::path(path_for_nvcc(file)).replace_extension(file.extension())).string());
      }
    }
    const fs::path output = plan_.work_folder / "device.obj";
    append(command, {"-lcudadevrt", "-o", output.string()});
    add_step(command, output);
    objects_.push_back(output.string());
  }

  std::string compile_version_source() {
    const MexHost& host = toolchain_.host;
    const fs::path object = plan_.work_folder / "version.obj";
    Words command = {toolchain_.cpp_compiler.string(), "/nologo", "/c", "/Tc" + host.version_source.string()};
    append(command, planning_.host_macros());
    append(command,
           {"/I" + host.include_folders.front().string(), runtime_flag(planning_), "/Fo" + object.string()});
    plan_.stages.front().push_back({StepKind::compile,
                                    host.version_source,
                                    command,
                                    {toolchain_.cpp_compiler, host.version_source},
                                    object});
    return object.string();
  }

  std::vector<fs::path> folders_;
  Words flags_;
  Words users_libraries_;  // those that may change between builds, by their paths
};

}  // namespace

void plan_linking_on_windows(const Planning& planning, Plan& plan) {
  WindowsLinking(planning, plan).add_stages();
}

}  // namespace gpulab::build
