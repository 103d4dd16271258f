#include "toolchain/mex_host.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "toolchain/files.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

const char* matlab_architecture(Platform platform) {
  return platform == Platform::windows ? "win64" : "glnxa64";
}

fs::path default_matlab_root(Platform platform) {
  if (const auto program = find_program("matlab")) return fs::canonical(*program).parent_path().parent_path();
  const fs::path parent =
      fs::path(platform == Platform::windows ? environment_variable("ProgramFiles") : "/usr/local") /
      "MATLAB";
  for (const fs::path& root : versions_in(parent, "R20")) {
    if (fs::exists(root / "extern")) return root;  // uninstalling leaves the folder behind
  }
  fail("build:noMatlab", "there is no MATLAB on PATH or in {}. Name its matlabroot, as in --matlab=FOLDER",
       parent.string());
}

// As in "R2024b".
std::string matlab_release(const fs::path& root) {
  const Words parts = split_at(read_file(root / "VersionInfo.xml").value_or(""), "<>");
  const auto tag = std::ranges::find(parts, "release");
  return parts.end() - tag > 1 ? tag[1] : root.filename().string();
}

// Routines with MATLAB's integers. They are taken whole, so that no library with Octave's can come first.
Words wide_routines(const Words& parts) {
  const auto archive = [](const std::string& part) {
    return (installation_root() / "lib" / ("libgpulab_" + part + ".a")).string();
  };
  Words flags = {"-Wl,--whole-archive"};
  for (const std::string& part : parts) flags.push_back(archive(part));
  append(flags, {"-Wl,--no-whole-archive", archive("narrowing")});
  return flags;
}

}  // namespace

MexHost find_octave(const fs::path& program_folder) {
  const auto require = [](bool found, std::string_view what) {
    if (found) return;
    fail("build:noOctave",
         "cannot find Octave's {}. Install its development files: sudo apt install octave-dev", what);
  };
  const auto program = find_program((program_folder / "octave-config").string());
  require(program.has_value(), "octave-config");
  const auto ask = [&](const char* name) {
    const ProcessResult result = run_process({{program->string(), "-p", name}});
    return result.output.substr(0, result.output.find('\n'));
  };
  const fs::path headers = ask("OCTINCLUDEDIR");
  const fs::path libraries = ask("OCTLIBDIR");
  require(fs::exists(headers / "mex.h"), "mex.h");
  // Inside Octave, loading gpulab has checked this. From a shell, any Octave may be on PATH.
  const std::string version = ask("VERSION");
  const auto built_for = read_file(installation_root() / "lib/octave-version");
  if (program_folder.empty() && built_for != version + "\n") {
    fail("build:otherOctave",
         "the Octave on PATH is {}, but this gpulab was built {}. Build or install it again with that Octave",
         version, built_for ? "for Octave " + built_for->substr(0, built_for->find('\n')) : "without Octave");
  }

  // The MEX functions moved to a library of their own in Octave 10.
  Words link_flags = {"-L" + libraries.string(), "-loctinterp", "-loctave"};
  if (fs::exists(libraries / "liboctmex.so")) link_flags.insert(link_flags.begin() + 1, "-loctmex");
  return {.name = "Octave " + version,
          .extension = ".mex",
          .include_folders = {installation_root() / "include/gpulab/octave", headers.parent_path()},
          .link_flags = link_flags,
          .libraries = {{"mwblas", wide_routines({"blas"})},
                        {"mwlapack", wide_routines({"lapack", "blas"})},
                        {"mwcblas", {"-lblas"}},
                        {"mx", {}},
                        {"mex", {}},
                        {"mat", {}},
                        {"MatlabDataArray", {}},
                        {"ut", {}}},
          .cpp_runtime = libraries.parent_path().parent_path() / "libstdc++.so.6",
          .shim_folder = installation_root() / "lib",
          .interpreter = program->parent_path() / "octave-cli",
          .script_options = {"--norc", "--no-history", "--eval"},
          .separate_macros = {},
          .interleaved_macros = {"-DMX_HAS_INTERLEAVED_COMPLEX=1"},
          .runtime_folder = installation_root() / "lib"};
}

MexHost find_matlab(const fs::path& given_root, Platform platform) {
  const bool is_windows = platform == Platform::windows;
  const fs::path root = given_root.empty() ? default_matlab_root(platform) : fs::absolute(given_root);
  const auto inside = [&](const fs::path& part) { return (root / part).lexically_normal(); };
  const auto required = [&](const fs::path& part) {
    if (fs::exists(inside(part))) return inside(part);
    fail("build:noMatlab", "{} is missing. Give the folder that matlabroot names, in R2018a or later for {}",
         inside(part).string(), matlab_architecture(platform));
  };
  MexHost host;
  host.platform = platform;
  host.name = "MATLAB " + matlab_release(root);
  host.extension = is_windows ? ".mexw64" : ".mexa64";
  host.include_folders = {required("extern/include/mex.h").parent_path()};
  if (fs::exists(inside("simulink/include"))) host.include_folders.push_back(inside("simulink/include"));
  host.version_source = required("extern/version/c_mexapi_version.c");
  host.library_folder =
      required(is_windows ? "extern/lib/win64/microsoft/libmex.lib" : "bin/glnxa64/libmex.so").parent_path();
  host.interpreter = inside("bin/matlab");
  host.script_options = {"-batch"};
  // Without the first, locking a mutex crashes a MATLAB whose C++ library is older than the compiler's.
  const char* macro = is_windows ? "-D_DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR" : "-D_GNU_SOURCE";
  host.separate_macros = {"-DMATLAB_DEFAULT_RELEASE=R2017b", macro};
  host.interleaved_macros = {"-DMATLAB_DEFAULT_RELEASE=R2018a", macro};
  host.libraries = {{"mx", {}}, {"mex", {}}, {"mat", {}}};
  if (is_windows) {
    host.link_flags = {"libmx.lib", "libmex.lib", "libmat.lib"};
    return host;
  }
  const std::string folder = host.library_folder.string();
  host.link_flags = {"-L" + folder, "-L" + inside("extern/bin/glnxa64").string(),
                     "-Xlinker",    "-rpath-link=" + folder,
                     "-lmx",        "-lmex",
                     "-lmat"};
  for (const std::string name : {"mwblas", "mwlapack", "ut", "MatlabDataArray"})
    host.libraries[name] = {"-l" + name};
  host.libraries["mwcblas"] = {"-lmwblas"};
  host.cpp_runtime = inside("sys/os/glnxa64/libstdc++.so.6");
  host.runtime_folder = installation_root() / "matlab";
  host.shim_folder = installation_root() / "lib/gpulab/shim";
  return host;
}

bool is_matlab_folder(const fs::path& program_folder) {
  return this_platform == Platform::windows ||
         (!program_folder.empty() && fs::exists(program_folder / matlab_architecture(this_platform)));
}

MexHost find_mex_host(const fs::path& program_folder) {
  return is_matlab_folder(program_folder) ? find_matlab(program_folder.parent_path())
                                          : find_octave(program_folder);
}

}  // namespace gpulab
