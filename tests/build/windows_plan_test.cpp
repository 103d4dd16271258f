// Builds for Windows, against scripts that stand in for its tools. `make test-windows` runs the real program.
#include "build/build.hpp"
#include "core/host.hpp"
#include "support.hpp"
#include "toolchain/command_line.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;

// It is given: /d /u /c .\vcvars64.bat -vcvars_ver=N ...
constexpr const char* cmd_script = R"([ -z "$NO_SDK" ] || exit 1
printf 'Path=%s;C:\\Windows\r\nINCLUDE=é & %s\r\nLIB=libs\r\nSECRET=hidden\r\n' "${5#*=}" "${5#*=}" |
  iconv -f UTF-8 -t UTF-16LE)";

constexpr const char* nvcc_script = R"(case "$*" in
  --version) echo "Cuda compilation tools, release 13.0, V1";;
  --list-gpu-code) printf 'sm_75\r\nsm_86\r\n';;
  *14.5*) echo 'unsupported Microsoft Visual Studio version'; exit 1;;
  *) [ "$INCLUDE" = 'é & 14.44.2' ];;
esac)";

// It names its source, as cl does, and says what the test has put in the file `complaint`.
constexpr const char* cl_script = R"(echo "${3#/T?}"; echo >>runs
for word; do
  case $word in /Fo*) echo object >"${word#/Fo}";; *.json) printf %s '{"Includes": [ "a", "x y\\é.h" ]}' >"$word";; esac
done)";

constexpr const char* link_script = R"(if read -r line <complaint; then echo "$line"; exit 2; fi
echo '   Bibliothek "a.lib" und Objekt "a.exp" werden erstellt.'
for word; do case $word in /OUT:*) echo linked >"${word#/OUT:}";; esac; done)";

class OnWindows : public InNewFolder, public Host {
 protected:
  OnWindows() {
    write_program("x86/Microsoft Visual Studio/Installer/vswhere", "printf '%s\\r\\n' \"$PWD\"/studio*");
    write_program("cmd", cmd_script);
    for (const char* toolset : {"14.16.1", "14.29.9", "14.44.2"}) add_toolset("studio 2022", toolset);
    add_toolset("studio 2026", "14.50.1");
    write_program("tool kit/bin/nvcc", nvcc_script);
    for (const char* name : {"cudart_static", "cudart", "cufft"})
      replace_file(fmt::format("tool kit/lib/x64/{}.lib", name), "");
    for (const char* name : {"include/mex.h", "version/c_mexapi_version.c", "lib/win64/microsoft/libmex.lib",
                             "lib/win64/microsoft/libmwblas.lib", "lib/win64/microsoft/libut.lib"}) {
      replace_file(fs::path("MATLAB/extern") / name, "");
    }
    for (const char* name : {"a.cu", "b.cpp", "c.c", "d.obj", "complaint"}) replace_file(name, "");
    set_host(*this);
  }
  ~OnWindows() override { set_host(usual_); }

  void print(std::string_view text) override { printed_ += text; }

  static void add_toolset(const fs::path& studio, const char* toolset) {
    replace_file(studio / "VC/Auxiliary/Build/vcvars64.bat", "");
    write_program(studio / "VC/Tools/MSVC" / toolset / "bin/Hostx64/x64/cl", cl_script);
    write_program(studio / "VC/Tools/MSVC" / toolset / "bin/Hostx64/x64/link", link_script);
  }

  std::string build(Words arguments) {
    printed_.clear();
    append(arguments, {"-arch=sm_86", "--target=cuda"});
    const std::string error =
        error_of([&] { run_mexcuda(arguments, find_matlab("MATLAB", Platform::windows)); });
    return error == "no error" ? printed_ : error;
  }

  std::string plan(Words arguments) {
    arguments.emplace_back("-n");
    return build(arguments);
  }

 private:
  Host& usual_ = host();
  std::string printed_;
  const ScopedVariable variables_[5] = {{"ProgramFiles(x86)", folder + "/x86"},
                                        {"ComSpec", folder + "/cmd"},
                                        {"MW_NVCC_PATH", ""},
                                        {"CUDA_PATH", '"' + folder + "/tool kit\""},
                                        {"CUDA_VISIBLE_DEVICES", ""}};
};

TEST_F(OnWindows, GivesNvccTheNewestCompilerThatItAcceptsAndItsEnvironment) {
  EXPECT_THAT(plan({"a.cu"}),
              AllOf(HasSubstr("14.44.2/bin/Hostx64/x64/cl\" --use-local-env"),
                    HasSubstr("set INCLUDE=é ^& 14.44.2\n"), HasSubstr("set PATH=14.44.2;C:\\Windows\n"),
                    HasSubstr("set TMP=" + folder + "/cache/builds/a_mexw64"), Not(HasSubstr("SECRET")),
                    HasSubstr("-Xcompiler=/EHs -Xcompiler=/bigobj -Xcompiler=/MD -Xcompiler=/O2 ")));
  EXPECT_THAT(plan({"b.cpp"}), HasSubstr("14.50.1/bin/Hostx64/x64/cl\" /nologo /c /Tpb.cpp"));
  EXPECT_THAT(plan({"b.cpp", "-ccbin", "studio 2022/VC/Tools/MSVC/14.29.9/bin/Hostx64/x64"}),
              HasSubstr("set PATH=14.29.9;"));
}

TEST_F(OnWindows, SaysWhatIsWrongWithVisualStudio) {
  EXPECT_THAT(plan({"b.cpp", "CXX=g++"}), HasSubstr("noCompiler g++ is not the x64 cl.exe"));
  {
    const ScopedVariable broken("NO_SDK", "1");
    EXPECT_THAT(plan({"b.cpp"}), HasSubstr("Auxiliary/Build/vcvars64.bat\" -vcvars_ver=14.50.1"));
  }
  for (const char* toolset : {"14.29.9", "14.44.2"})
    fs::remove_all(fs::path("studio 2022/VC/Tools/MSVC") / toolset);
  EXPECT_THAT(plan({"a.cu"}),
              AllOf(HasSubstr("unsupported Microsoft"), HasSubstr("Visual Studio Installer")));
  fs::remove_all("studio 2026");
  EXPECT_THAT(plan({"a.cu"}), HasSubstr("noCompiler nvcc needs Visual C++"));
}

TEST_F(OnWindows, NamesItsResults) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"d.obj", "a.cu"}, " a.mexw64\n"}, {{"a.cu", "-output", "z.mexa64"}, " z.mexw64\n"},
      {{"a.cu", "-shared"}, " a.dll\n"},  {{"a.cu", "-shared", "-output", "z.dll"}, " z.dll\n"},
      {{"a.cu", "-c"}, " a.obj\n"},       {{"a.cu", "-ptx"}, " a.ptx\n"}};
  for (const auto& [arguments, ending] : cases) EXPECT_THAT(plan(arguments), EndsWith(ending));
  EXPECT_THAT(plan({"a.cu", "-shared"}), AllOf(HasSubstr("/a.lib a.lib\n"), Not(HasSubstr("/EXPORT"))));
}

TEST_F(OnWindows, TellsMatlabWhichInterfaceItUses) {
  EXPECT_THAT(plan({"c.c"}), AllOf(HasSubstr("/Tcc.c -DMATLAB_DEFAULT_RELEASE=R2017b -DMATLAB_MEX_FILE"),
                                   HasSubstr("/EXPORT:mexFunction /EXPORT:mexfilerequiredapiversion")));
  EXPECT_THAT(plan({"d.obj", "-R2018a"}),
              HasSubstr("c_mexapi_version.c -DMATLAB_MEX_FILE -DMATLAB_DEFAULT_RELEASE=R2018a"));
}

TEST_F(OnWindows, FindsLibrariesByEitherName) {
  replace_file("a.cu", "#include <cufft.h>\n#include <cudnn.h>\n#include <GL/gl.h>");
  for (const char* name : {"my libs/libmine.lib", "e.dll", "e.lib", "f.dll"}) replace_file(name, "");
  EXPECT_THAT(plan({"a.cu", "e.dll", "-Lmy libs", "-lmine", "-lmwblas", "-llibut", "-lmwgpu", "-lm",
                    "LINKLIBS=gpu.lib ws2_32.lib"}),
              HasSubstr(" e.lib ws2_32.lib \"my libs/libmine.lib\" libmwblas.lib libut.lib opengl32.lib "
                        "cufft.lib cudart_static.lib libmx.lib libmex.lib"));
  EXPECT_THAT(plan({"a.cu", "-lcudart"}), Not(HasSubstr("cudart_static")));
  EXPECT_THAT(plan({"a.cu", "-dynamic"}),
              AllOf(HasSubstr("nvcc\" -dlink"), HasSubstr("device.obj "), HasSubstr(" cudadevrt.lib")));
  EXPECT_THAT(plan({"a.cu", "f.dll"}),
              HasSubstr("missingLibrary f.dll is linked through its import library"));
  EXPECT_THAT(plan({"a.cu", "libx.so"}), HasSubstr("objects (.obj) or libraries (.lib, .dll)"));
}

TEST_F(OnWindows, TakesFlagsWrittenForEitherCompiler) {
  EXPECT_THAT(plan({"b.cpp", "-g", "CXXFLAGS=-fopenmp -fPIC -march=native -Wshadow -std=gnu++17",
                    "COMPFLAGS=/fp:fast -W4 /I../x /D Y", "LDFLAGS=-Wl,--as-needed -Xlinker /LTCG",
                    "LINKFLAGS=/LIBPATH:\"c:/a b\" -STACK:9 /NODEFAULTLIB:x.lib"}),
              AllOf(HasSubstr("-DY "), HasSubstr("/I../x "),
                    HasSubstr("/MD /Z7 /openmp /fp:fast /W4 /std:c++17"), HasSubstr("/DEBUG "),
                    HasSubstr("\"/LIBPATH:c:/a b\""), HasSubstr(" /LTCG /STACK:9 /NODEFAULTLIB:x.lib "),
                    HasSubstr("meant for g++: -march=native -Wshadow -Wl,--as-needed\n")));
  EXPECT_THAT(plan({"a.cu", "COMPFLAGS=/MT /std:c++20"}),
              AllOf(HasSubstr("-Xcompiler=/MT"), HasSubstr(" -std=c++20"), Not(HasSubstr("/MD")),
                    Not(HasSubstr("NODEFAULTLIB"))));
}

TEST_F(OnWindows, DefinesAwkwardMacrosInAHeader) {
  EXPECT_THAT(
      plan({"a.cu", "-DF(x)=x,1", "-DT=\"a%b\"", "-DGONE=\"\"", "-UGONE"}),
      AllOf(HasSubstr("#define F(x) x,1\n"), HasSubstr("#define T ^\"a%%b^\"\n"), HasSubstr(" -UGONE "),
            Not(HasSubstr("define GONE")), testing::ContainsRegex("-include [^ ]*/macros-")));
}

TEST_F(OnWindows, ReadsItsOwnOptionsFile) {
  fs::create_directory("mine");
  replace_file("mex_CUDA_win64.xml", R"(<config><vars COMPFLAGS="--compiler-options=/c,/MD,/DKEPT"
      LINKLIBS="/LIBPATH:mine /LIBPATH:&quot;$MATLABROOT\lib&quot; gpu.lib cudart.lib own.lib"/></config>)");
  EXPECT_THAT(plan({"a.cu"}), AllOf(HasSubstr("-DKEPT"), HasSubstr("/LIBPATH:mine "),
                                    HasSubstr(" own.lib cudart_static.lib"), Not(HasSubstr("MATLABROOT"))));
}

TEST_F(OnWindows, BuildsQuietlyAndAgainAfterAListedHeaderChanges) {
  EXPECT_EQ(build({"b.cpp"}), "Built b.mexw64 for the GPU.\n");
  EXPECT_EQ(build({"b.cpp"}), "b.mexw64 is up to date.\n");
  EXPECT_EQ(read_file("runs"), "\n\n");
  replace_file("x y\\é.h", "");
  build({"b.cpp"});
  EXPECT_EQ(read_file("runs"), "\n\n\n");
}

TEST_F(OnWindows, ExplainsTheLinkerInAnyLanguage) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"LINK : error LNK2001: Nicht aufgelöstes externes Symbol \"mexFunction\".", "build:noGateway"},
      {"b.obj : error LNK2019: unresolved external symbol f referenced in function mexFunction",
       "Add the source"},
      {"b.obj : error LNK2019: unresolved external symbol mxGPUGetData referenced in", "build:needsRuntime"},
      {"LINK : fatal error LNK1181: cannot open input file 'x.lib'", "build:missingLibrary"},
      {"d.obj : error LNK2038: mismatch detected for 'RuntimeLibrary'", "one C library"}};
  for (const auto& [complaint, expected] : cases) {
    replace_file("complaint", complaint + "\n");
    EXPECT_THAT(build({"b.cpp"}), HasSubstr(expected));
  }
}

TEST_F(OnWindows, RefusesWhatNeedsTheRuntime) {
  EXPECT_THAT(plan({"a.cu"}), HasSubstr("refused/gpu/mxGPUArray.h echo #error"));
  EXPECT_THAT(error_of([] {
                run_mexcuda({"a.cu", "--target=cpu"}, find_matlab("MATLAB", Platform::windows));
              }),
              HasSubstr("unsupported the CPU device does not run on Windows"));
  EXPECT_THAT(error_of([] { find_matlab("MATLAB", Platform::posix); }),
              HasSubstr("noMatlab " + folder + "/MATLAB/bin/glnxa64/libmex.so is missing"));
}

TEST(WindowsWords, AreQuotedForTheProgramAndForCmd) {
  const Words words = {"a b\\", "c\\d", "e\\\"&f", "", "50%"};
  EXPECT_EQ(windows_command_line(words), R"("a b\\" c\d "e\\\"&f" "" 50%)");
  EXPECT_EQ(batch_text({"a&b", "e\"&\"f", "50%"}), R"("a&b" "e\"^&\"f" 50%%)");
}

}  // namespace
}  // namespace gpulab::build
