// Builds whole .cu files for the CPU device, and runs them.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "device/device.hpp"
#include "device/support.hpp"
#include "toolchain/cpu_translation.hpp"
#include "toolchain/cuda_source/includes.hpp"
#include "toolchain/files.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/missing_features.hpp"
#include "toolchain/process.hpp"
#include "toolchain/stand_in_headers.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

void compile(std::vector<std::string> flags, const std::vector<std::string>& more) {
  flags.insert(flags.begin(), {find_host_compiler().string(), "-Istand_ins"});
  flags.insert(flags.end(), more.begin(), more.end());
  const ProcessResult result = run_process({flags});
  if (result.status != 0) fail("test:compile", "{}", result.output);
}

// Returns the rewritten file.
std::string translate(const fs::path& source, const fs::path& toolkit = {}) {
  Words names = source::included_names(read_file(source).value());
  for (const std::string& name : Words(names))
    append(names, source::included_names(read_file(source.parent_path() / name).value_or("")));
  for (const auto& [name, text] : stand_ins_for({names.begin(), names.end()}))
    replace_file("stand_ins/" + name, text);
  const std::string rewritten = source.stem().string() + ".ii";
  compile(cpu_preprocess_flags(installation_root() / "include", toolkit), {"-E", source, "-o", rewritten});
  std::stringstream preprocessed;
  preprocessed << std::ifstream(rewritten).rdbuf();
  std::ofstream(rewritten) << rewrite_for_cpu(preprocessed.str());
  return rewritten;
}

std::string build_and_run(std::vector<std::string> inputs) {
  const std::string libraries = installation_root() / "lib";
  inputs.insert(inputs.end(), {"-o", "program", "-L" + libraries, "-Wl,-rpath," + libraries, "-lgpulab"});
  compile(cpu_compile_flags(), inputs);
  const ProcessResult result = run_process({{"./program"}});
  EXPECT_EQ(result.status, 0) << result.output;
  return result.output;
}

fs::path program(const std::string& name) {
  return fs::path(environment_variable("GPULAB_TEST_ROOT")) / "tests/emulation/programs" / name;
}

fs::path write(const fs::path& name, const std::string& text) {
  std::ofstream(name) << text;
  return name;
}

std::string errors_of(const std::string& text) {
  try {
    compile({"-fsyntax-only"}, {translate(write("uses.cu", text))});
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

const auto passes = HasSubstr(" checks, 0 failed");

TEST(Programs, Launches) { EXPECT_THAT(build_and_run({translate(program("launches.cu"))}), passes); }
TEST(Programs, Math) { EXPECT_THAT(build_and_run({translate(program("math.cu"))}), passes); }
TEST(Programs, Textures) { EXPECT_THAT(build_and_run({translate(program("textures.cu"))}), passes); }
TEST(Programs, Libraries) { EXPECT_THAT(build_and_run({translate(program("libraries.cu"))}), passes); }
TEST(Programs, LegacyBlas) { EXPECT_THAT(build_and_run({translate(program("legacy_blas.cu"))}), passes); }
TEST(Programs, Runtime) { EXPECT_THAT(build_and_run({translate(program("runtime.cu"))}), passes); }

TEST(Programs, KernelsWithAndWithoutOptimisation) {
  const std::string source = translate(program("kernels.cu"));
  for (const char* level : {"-O0", "-O3"}) {
    EXPECT_THAT(build_and_run({source, level}), AllOf(passes, HasSubstr("a kernel prints 42")));
  }
}

TEST(Programs, Faults) {
  EXPECT_THAT(build_and_run({translate(program("faults.cu"))}),
              AllOf(passes, HasSubstr("faults.cu:14: assertion failed in block (150, 0, 0): how != 1"),
                    HasSubstr("misbehave stopped: it divided an integer by zero")));
}

TEST(Programs, Thrust) {
  const auto toolkit = find_cuda_toolkit();
  if (!toolkit) GTEST_SKIP() << "Thrust comes with the CUDA toolkit";
  EXPECT_THAT(build_and_run({translate(program("thrust.cu"), toolkit->include_folder)}), passes);
}

// What the programs expect is what a GPU does.
TEST(Programs, PassOnAGpuToo) {
  const auto toolkit = find_cuda_toolkit();
  if (!toolkit || device().properties().kind != DeviceKind::cuda) GTEST_SKIP() << "needs a GPU and nvcc";
  if (under_sanitizer()) GTEST_SKIP() << "a child process that uses CUDA hangs under compute-sanitizer";
  for (const char* name : {"launches.cu", "kernels.cu", "math.cu", "runtime.cu", "textures.cu", "thrust.cu",
                           "libraries.cu", "legacy_blas.cu"}) {
    const Command command{{toolkit->nvcc, "-arch=native", "--extended-lambda", "-w", "-run", program(name),
                           "-lcublas", "-lcufft", "-lcurand", "-Xlinker",
                           "-rpath=" + toolkit->library_folder.string()}};
    EXPECT_THAT(run_process(command).output, passes) << name;
  }
}

TEST(Programs, ThrustWithNoToolkitSaysWhereItComesFrom) {
  const Command probe{{"g++", "-E", "-x", "c++", "-include", "thrust/version.h", "/dev/null"}};
  if (run_process(probe).status == 0) GTEST_SKIP() << "Thrust is among the system's headers";
  const std::string errors = errors_of(
      "#include <thrust/sort.h>\n#include <thrust/system/cuda/error.h>\nvoid f(int* p) { thrust::sort(p, p); "
      "}");
  EXPECT_THAT(explain_missing_feature(errors),
              AllOf(HasSubstr("uses.cu:3"), HasSubstr("comes with the CUDA toolkit")))
      << errors;
}

TEST(Programs, FilesShareFunctionsAndExternVariablesButNoOthers) {
  const std::string common = "extern __device__ int both; __device__ int other();\n";
  write("one.cu", common + R"(
    __device__ int both = 100;
    __constant__ int own = 1;
    __global__ void kernel() { printf("%d ", own + both + other()); }
    extern "C" void wait_in_c();
    int main() { kernel<<<1, 2>>>(); wait_in_c(); })");
  write("two.cu",
        common + "__constant__ int own = 20; __device__ int other() { return own + both + threadIdx.x; }");
  write(
      "three.c",
      "#include <cuda_runtime.h>\n#include <cuComplex.h>\nvoid wait_in_c(void) { cudaDeviceSynchronize(); }");
  write("four.cpp",
        "extern \"C\" {\n#include <cuda_runtime.h>\n}\nvoid get(float** p) { cudaMalloc(p, 4); }");
  const auto flags = cpu_include_flags(installation_root() / "include");
  compile(flags, {"-x", "c", "-std=c99", "-Wall", "-Werror", "-c", "three.c"});
  compile(flags, {"-std=c++11", "-Wall", "-Werror", "-c", "four.cpp"});
  EXPECT_EQ(build_and_run({translate("one.cu"), translate("two.cu"), "three.o", "four.o"}), "221 222 ");
}

TEST(Programs, ErrorsNameTheUsersLineInAFileFromWindows) {
  const fs::path source =
      write("caf\u00e9 au lait.cu",
            "\xEF\xBB\xBF__global__ void kernel(int) {\r\n  first_mistake;\r\n}\r\n"
            "int main() {\r\n  kernel\r\n<<<1,\r\n1>>>(\r\n1);\r\n  second_mistake;\r\n}");
  EXPECT_THAT([&] { build_and_run({translate(source)}); },
              ThrowsMessage<Error>(AllOf(HasSubstr("au lait.cu:2:3"), HasSubstr("au lait.cu:9:3"))));
}

TEST(Programs, WhatNeedsAGpuIsRefusedByName) {
  const std::pair<std::string, std::string> cases[] = {
      {"__global__ void k(cudaSurfaceObject_t image) {}", "surfaces"},
      {"__device__ void f() { asm volatile(\"exit;\"); }", "inline PTX"},
      {"struct S { int a; __device__ S() : a{1} { asm(\"exit;\"); } };", "inline PTX"},
      {"__global__ void k() { k<<<1, 1>>>(); }", "dynamic parallelism"},
      {"CUmodule code;", "this part of the driver API"}};
  for (const auto& [text, feature] : cases) {
    const fs::path source = write("needs gpu.cu", "// one\n" + text + "\n");
    EXPECT_THAT([&] { translate(source); },
                ThrowsMessage<Error>(AllOf(HasSubstr("needs gpu.cu:2"), HasSubstr("cannot run " + feature))));
  }
}

TEST(Programs, AHeaderOfTheUsersOwnHasNoStandIn) {
  EXPECT_THAT(stand_ins_for({"cuda_utils.h", "cuda_runtme.h", "cublas_helpers.h", "curand_wrapper.h",
                             "cuda/kernels.cuh", "device_code.h", "cusparse_tools.h", "helper_math.h",
                             "cub/../../outside.cuh"}),
              testing::IsEmpty());
}

TEST(Programs, EveryHeaderOfTheToolkitCanBeIncluded) {
  const fs::path toolkit = find_cuda_toolkit().value_or(CudaToolkit()).include_folder;
  if (!fs::exists(toolkit / "cccl")) GTEST_SKIP() << "needs the headers of CUDA 13, in a folder of their own";
  std::string all;
  std::string for_c;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(toolkit)) {
    std::string name = entry.path().lexically_relative(toolkit);
    if (name.starts_with("cccl/")) name.erase(0, name.find('/') + 1);
    if (entry.is_directory() || name == "cublas.h") continue;  // a file takes that or cublas_v2.h
    if (name.starts_with("thrust/") || name.starts_with("cuda/") || name.starts_with("nv/")) {
      EXPECT_EQ(stand_ins_for({name}).size(), 1) << name;
      continue;
    }
    all += "#include <" + name + ">\n";
    if (name.ends_with(".h") && name != "mma.h") for_c += "#include <" + name + ">\n";
  }
  EXPECT_EQ(errors_of(all + "using namespace cub; using namespace nvcuda; cusparseHandle_t unused;"), "");
  const auto flags = cpu_include_flags(installation_root() / "include");
  compile(flags, {"-std=c++11", "-Wall", "-Werror", "-fsyntax-only", write("host.cpp", all)});
  for (const std::string& text : {for_c, std::string("#include <cublas.h>\n")})
    compile(flags, {"-x", "c", "-std=c99", "-Wall", "-Werror", "-fsyntax-only", write("host.c", text)});
}

TEST(Programs, AnUnsupportedCallIsNamed) {
  const std::pair<std::string, std::string> cases[] = {
      {"cusparseHandle_t h; cusparseCreate(&h); cusparseDestroy(h);",
       "cuSPARSE (cusparseCreate, cusparseDestroy)"},
      {"cublasStbsv(0);", "this part of cuBLAS (cublasStbsv)"},
      {"curandStateSobol32 state;", "this part of cuRAND (curandStateSobol32)"},
      {"cub::DeviceReduce::Sum(0);", "CUB (cub::DeviceReduce)"},
      {"typedef cub::BlockScan<int, 4> Scan;", "CUB (cub::BlockScan)"},
      {"nvcuda::wmma::mma_sync(0);", "tensor cores (nvcuda::wmma::mma_sync)"},
      {"cooperative_groups::this_cluster();",
       "this part of cooperative groups (cooperative_groups::this_cluster)"},
      {"misspelt();", ""}};
  std::string text;
  for (const char* header :
       {"cusparse.h", "cublas_v2.h", "curand_kernel.h", "cub/cub.cuh", "mma.h", "cooperative_groups.h"})
    text += fmt::format("#include <{}>\n", header);
  text += "__global__ void k() { cooperative_groups::this_grid().sync(); }\n#line 101\n";
  for (const auto& one : cases) text += fmt::format("void f{}() {{ {} }}\n", &one - cases, one.first);
  const std::string errors = errors_of(text);
  EXPECT_THAT(errors, HasSubstr("cannot run a barrier across the grid (grid_group::sync)"));
  for (const auto& one : cases) {
    const std::string place = fmt::format("uses.cu:{}:", 101 + (&one - cases));
    std::string own;
    for (const std::string& line : split_at(errors, "\n")) own += line.starts_with(place) ? line + "\n" : "";
    const std::string explained = explain_missing_feature(own);
    EXPECT_EQ(explained.starts_with(place) && contains(explained, "cannot run " + one.second),
              !one.second.empty())
        << own << explained;
  }
}

TEST(Rewriter, NamesAFormOfReferenceThatItCannotRewrite) {
  const std::pair<std::string, std::string> cases[] = {
      {"texture<float> a, b[2];", "an array"},
      {"texture<float> a(1);", "an initializer"},
      {"struct S { texture<float> a; };", "inside a class"},
      {"using T = texture<int>; void f() { T a; }", "a function"},
      {"surface<void, 2> a;", "a surface reference"}};
  for (const auto& [text, form] : cases)
    EXPECT_THAT([&] { rewrite_for_cpu(text); }, ThrowsMessage<Error>(HasSubstr(form)));
}

// nvcc 13.0 refuses each of these.
TEST(Programs, InvalidCudaIsRefusedAtItsLine) {
  const fs::path start = write("start.cu", R"(#include <iostream>
float on_host(float);
__device__ float on_device(float v) { return v; }
__global__ void kernel(float*) {}
int count, *pointer;
const float table[2] = {1, 2};
struct Shape { float side; float area() { return side; } };
Shape shape;
)");
  compile(cpu_preprocess_flags(installation_root() / "include", {}), {"-E", start, "-o", "start.ii"});
  std::stringstream declarations;
  declarations << std::ifstream("start.ii").rdbuf() << "# 9 \"bad.cu\"\n";
  const std::pair<std::string, std::string> cases[] = {
      {"__global__ void k(float* y) { *y = on_host(1); }", "host function on_host"},
      {"__device__ float f() { return 2 * on_host(1); }", "host function on_host"},
      {"inline __device__ float f() { return on_host(1); } __global__ void k() { f(); }", "host function"},
      {"template <class T> __global__ void k(T x) { on_host(x); } void f() { k<<<1, 1>>>(1); }",
       "host function"},
      {"namespace n { extern \"C\" __global__ void k(Shape s) { s.area(); } }", "host function area"},
      {"__global__ void k(int* y) { *y = rand(); }", "host function rand"},
      {"__global__ void k() { std::cout << 1; }", "host variable cout"},
      {"__global__ void k(int* y) { y[0] = y[1] * count; }", "host variable count"},
      {"__global__ void k() { pointer[0] = 1; }", "host variable pointer"},
      {"__global__ void k(float* y) { *y = table[threadIdx.x]; }", "host variable table"},
      {"__global__ void k(float* y) { *y = shape.side; }", "host variable shape"},
      {"float f() { return on_device(1); }", "__device__ function on_device"},
      {"__global__ int k() { return 1; }", "must return void"},
      {"void f() { kernel(nullptr); }", "needs a launch"},
      {"template <int> __global__ void k() {} void f() { k<1>(); }", "needs a launch"},
      {"void f() { on_host<<<1, 1>>>(1); }", "not declared __global__"},
      {"__global__ void k(int n) { float a[2 * n]; }", "must be a constant"},
      {"__global__ void k() { __shared__ float a[blockDim.x]; }", "must be a constant"},
      {"__global__ void k() { __shared__ int a = 0; }", "initial value"},
      {"void f() { __shared__ int a; }", "host code cannot declare"},
      {"__global__ void k() { throw 1; }", "exceptions"}};
  for (const auto& [text, problem] : cases) {
    const std::string source = declarations.str() + text;
    EXPECT_THAT([&] { rewrite_for_cpu(source); },
                ThrowsMessage<Error>(AllOf(HasSubstr("bad.cu:9: "), HasSubstr(problem))))
        << text;
  }
}

TEST(Programs, ValidCudaThatLooksInvalidPasses) {
  EXPECT_NO_THROW(translate(program("look_alikes.cu")));
  EXPECT_NO_THROW(translate(write("sides.cu", R"(#ifdef __CUDA_ARCH__
__device__
#endif
int either() { return 1; }
int on_host() { return either(); })")));
  EXPECT_NO_THROW(translate(write("stand_in.cu", R"(#ifdef GPULAB_CPU_DEVICE
__device__ int draw() { return rand(); }
#endif)")));
}

TEST(Rewriter, LeavesPlainCodeAlone) {
  const std::string text =
      "int texture = 1; bool b = texture < 2; void f() { asm(\"nop\"); volatile int v[2]; v[0] = 1; }\n";
  EXPECT_EQ(rewrite_for_cpu(text), text);
  const std::string own = "template <class T> struct texture {}; texture<int> a[2];";
  EXPECT_EQ(rewrite_for_cpu(own), own);
}

TEST(Rewriter, AnyTruncatedSourceIsRewrittenOrRefused) {
  const std::string text =
      "extern __shared__ int a[], b[]; __device__ S::S() : x{1} { volatile int* v; v[0] = R\"(\")\"; }\n"
      "__global__ void k() {} void f() { (*n::t<1>[0])<<<1, '\\''>>>(a); }";
  int rewritten = 0;
  for (std::size_t cut = 0; cut <= text.size(); ++cut) {
    for (const std::string& part : {text.substr(0, cut), text.substr(cut)}) {
      try {
        rewrite_for_cpu(part);
        ++rewritten;
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr(":"));
      }
    }
  }
  EXPECT_GT(rewritten, text.size());
}

}  // namespace
}  // namespace gpulab
