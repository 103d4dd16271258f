// Plans for a stand-in machine: a driver with one card, a toolkit and compilers that only answer questions.
#include "build/build.hpp"
#include "core/host.hpp"
#include "support.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

constexpr const char* driver_source = R"(
#include <stdlib.h>
#include <string.h>
int cuInit() { return 0; }
int cuDriverGetVersion(int* version) { *version = 12040; return 0; }
int cuDeviceGetCount(int* count) { *count = 1; return 0; }
int cuDeviceGet() { return 0; }
int cuDeviceGetName(char* name) { strcpy(name, "Stand-in Card"); return 0; }
int cuDeviceGetAttribute(int* value, int which) {
  int architecture = atoi(getenv("CUDA_VISIBLE_DEVICES"));
  *value = which == 75 ? architecture / 10 : architecture % 10;
  return 0;
})";

constexpr const char* nvcc_script = R"(case "$*" in
  --version) echo "Cuda compilation tools, release $RELEASE, V1";;
  --list-gpu-code) printf 'sm_75\nsm_80\nsm_86\nsm_90\n';;
  *g++-12\ *) ;;
  *) echo 'unsupported GNU version'; exit 1;;
esac)";

class Planned : public InNewFolder, public Host {
 protected:
  Planned() {
    static const std::string driver = [] {
      run_process({{"cc", "-shared", "-fPIC", "-x", "c", "-", "-o", "driver"}}, driver_source);
      return read_file("driver").value();
    }();
    replace_file("libcuda.so.1", driver);
    use_release("12.4");
    for (const char* name : {"g++", "g++-11", "g++-12", "g++-14"}) write_program(fs::path("bin") / name, "");
    for (const char* name : {"libcudart_static.a", "libcufft.so", "libcublas.so", "stubs/libcuda.so"}) {
      replace_file(fs::path("tool kit/lib64") / name, "");
    }
    replace_file("a.cu", "");
    path_.emplace("PATH", folder + "/bin");
    set_host(*this);
  }
  ~Planned() override { set_host(usual_); }

  void print(std::string_view text) override { printed_ += text; }

  void use_release(const std::string& release) {
    write_program("tool kit/bin/nvcc", "RELEASE=" + release + "\n" + nvcc_script);
  }

  std::string plan(Words arguments, const std::string& card = "86") {
    const ScopedVariable visible("CUDA_VISIBLE_DEVICES", card);
    printed_.clear();
    arguments.emplace_back("-n");
    MexHost interpreter = {.extension = ".mexa64",
                           .libraries = {{"mwblas", {"-lhostblas"}}, {"ut", {}}},
                           .cpp_runtime = "libstdc++.so.6"};
    const std::string error = error_of([&] { run_mexcuda(arguments, interpreter); });
    return error == "no error" ? printed_ : error;
  }

 private:
  Host& usual_ = host();
  std::string printed_;
  std::optional<ScopedVariable> path_;
  const ScopedVariable variables_[5] = {{"LD_LIBRARY_PATH", folder},
                                        {"MW_NVCC_PATH", ""},
                                        {"CUDA_PATH", '"' + folder + "/tool kit\""},
                                        {"GPULAB_DEVICE", ""},
                                        {"CXX", ""}};
};

auto builds_for(const std::string& number) {
  return HasSubstr(
      fmt::format("g++-12 -gencode=arch=compute_{0},code=compute_{0} "
                  "-gencode=arch=compute_{0},code=sm_{0} -D",
                  number));
}

TEST_F(Planned, BuildsForTheCardWithPtx) {
  EXPECT_THAT(plan({"a.cu"}), AllOf(builds_for("86"), HasSubstr("tool kit/bin/nvcc' -c a.cu")));
  EXPECT_THAT(plan({"a.cu", "-arch=native"}), builds_for("86"));
  EXPECT_THAT(plan({"a.cu"}, "120"), builds_for("90"));
  EXPECT_THAT(plan({"a.cu"}, "61"), AllOf(HasSubstr("oldCard"), HasSubstr("Stand-in Card is sm_61")));
}

TEST_F(Planned, ReplacesARetiredArchitecture) {
  for (const char* flags :
       {"-arch=sm_35", "-arch compute_35 -code sm_35", "-gencode arch=compute_30,code=sm_35"}) {
    EXPECT_THAT(plan({"a.cu", std::string("NVCCFLAGS=") + flags}),
                AllOf(builds_for("86"), HasSubstr("does not build for sm_35; building for sm_86")));
  }
}

TEST_F(Planned, AddsTheCardOnlyIfWhatWasAskedForCannotRunOnIt) {
  EXPECT_THAT(plan({"a.cu", "-arch=sm_75"}), builds_for("75"));
  EXPECT_THAT(plan({"a.cu", "-gencode=arch=compute_80,code=sm_80"}), Not(HasSubstr("sm_86")));
  EXPECT_THAT(plan({"a.cu", "-gencode=arch=compute_75,code=sm_75"}), HasSubstr("code=sm_86"));
  EXPECT_THAT(plan({"a.cu", "-arch=sm_90", "--target=cuda"}), builds_for("90"));
}

TEST_F(Planned, TriesCompilersUntilNvccAcceptsOne) {
  EXPECT_THAT(plan({"a.cu"}), HasSubstr("bin/g++; using " + folder + "/bin/g++-12"));
  fs::remove("bin/g++-12");
  EXPECT_THAT(plan({"a.cu"}), AllOf(HasSubstr("noCompiler"), HasSubstr("unsupported GNU version")));
}

TEST_F(Planned, KnowsWhatDependsOnTheRelease) {
  EXPECT_THAT(plan({"a.cu"}), AllOf(Not(HasSubstr("removed_calls.h")), Not(HasSubstr("Update the driver"))));
  use_release("13.0");
  EXPECT_THAT(plan({"a.cu"}), AllOf(HasSubstr("removed_calls.h"), HasSubstr("runs CUDA up to 12.4")));
}

TEST_F(Planned, LinksTheLibrariesBehindHeadersAndObjects) {
  EXPECT_THAT(plan({"a.cu"}), Not(HasSubstr("-lcufft")));
  replace_file("a.cu",
               "  #  include \"inner.h\"\r\n#include <blas.h>\n#include <cudnn.h>\n#include <GL/gl.h>");
  replace_file("inner.h", "#include <cufft.h>\n#include \"inner.h\"");
  replace_file("b.o", "cublasCreate_v2");
  write_program("bin/g++-12", "case $1 in *libGL.so) echo /lib/libGL.so;; esac");
  EXPECT_THAT(plan({"a.cu", "b.o"}), HasSubstr(" -lGL -lcublas -lcufft -lhostblas -lcudart_static"));
}

TEST_F(Planned, NeverLoadsTheDriversStubs) {
  EXPECT_THAT(plan({"a.cu", "-Ltool kit/lib64/stubs"}), Not(testing::ContainsRegex("rpath=[^']*stubs")));
}

TEST_F(Planned, BringsItsOwnCppLibraryToAnInterpreterThatShipsAnother) {
  EXPECT_THAT(plan({"a.cu"}), Not(HasSubstr("-static-libstdc++")));
  replace_file("libstdc++.so.6", "");
  // The stand-in must not be what the real programs load.
  const ScopedVariable libraries("LD_LIBRARY_PATH", "");
  EXPECT_THAT(plan({"a.cu", "--target=cuda"}), HasSubstr("-static-libstdc++"));
}

TEST_F(Planned, NamesItsResults) {
  replace_file("a.cpp", "");
  replace_file("b.o", "");
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"b.o", "a.cu"}, " a.mexa64\n"},
      {{"a.cu", "-outdir", "x", "-output", "y/z.mexw64"}, " x/y/z.mexa64\n"},
      {{"a.cu", "-shared"}, " liba.so\n"},
      {{"a.cu", "-shared", "-output", "libmine"}, " libmine.so\n"},
      {{"a.cu", "-ptx", "-outdir", "x"}, " x/a.ptx\n"},
      {{"a.cu", "-c", "-output", "z"}, " z.o\n"},
      {{"a.cpp", "a.cu", "-c"}, " a.cu.o\n"},
  };
  for (const auto& [arguments, ending] : cases) EXPECT_THAT(plan(arguments), testing::EndsWith(ending));
}

TEST_F(Planned, KeepsNvccsObjectsFromTheCpuDevice) {
  replace_file("b.o", ".nvFatBinSegment");
  EXPECT_THAT(plan({"b.o", "--target=cpu"}), HasSubstr("otherDevice the CPU device cannot use b.o"));
  EXPECT_THAT(plan({"a.cu", "--target=cpu", "-lcufft"}),
              AllOf(Not(HasSubstr("nvcc")), Not(HasSubstr("-lcufft"))));
}

}  // namespace
}  // namespace gpulab::build
