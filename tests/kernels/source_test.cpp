#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "device/cuda/cuda.hpp"
#include "kernels/declarations/declarations.hpp"
#include "kernels/declarations/mangled_names.hpp"
#include "kernels/declarations/ptx.hpp"
#include "kernels/indexing/indices.hpp"
#include "toolchain/cuda_source/condition.hpp"
#include "toolchain/cuda_source/includes.hpp"
#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/preprocessor.hpp"
#include "toolchain/files.hpp"
#include "toolchain/ptx_flags.hpp"
#include "toolchain/words.hpp"

namespace gpulab::source {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr unsigned seeds = 300;

// Writes tokens with whatever may stand between them, in a style that the seed chooses.
class Writer {
 public:
  explicit Writer(unsigned seed) : random_(seed), line_end_(pick({"\n", "\r\n"})) {
    text_ = pick({"", "\xEF\xBB\xBF"});
  }

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string pick(const Words& choices) { return choices[below(choices.size())]; }
  const std::string& text() const { return text_; }

  void write(std::string_view tokens) {
    for (std::string token : split_at(tokens, " ")) {
      if (below(10) == 0) token.insert(below(token.size()), "\\" + line_end_);
      text_ += token + pick({" ", "\t", line_end_, "/* ( , .entry \" */", " // __global__ { '" + line_end_,
                             " // runs on \\" + line_end_ + "int hidden;" + line_end_});
    }
  }

  // A few random cuts, copies and changed bytes.
  std::string damaged() {
    std::string text = text_;
    for (std::size_t edits = 1 + below(4); edits > 0 && !text.empty(); --edits) {
      const std::string piece = pick({"", "(", ")", "{", "}", "<", "\"", "#", ".", ",", "\n#if ", "/*",
                                      text.substr(below(text.size()), below(30))});
      text.replace(below(text.size()), below(8), piece);
    }
    return text;
  }

 private:
  std::mt19937 random_;
  std::string line_end_;
  std::string text_;
};

std::vector<std::string> summaries(const std::vector<Declared>& parameters, const Aliases& aliases = {}) {
  std::vector<std::string> all;
  for (const Declared& declared : parameters) all.push_back(resolve(declared, aliases, false).summary());
  return all;
}

Declarations declarations_of(std::string_view text) {
  return find_declarations(preprocess(text, {}, {}).text);
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

// Returns the summary that the parameter must get.
std::string write_parameter(Writer& out, std::size_t index) {
  static const std::vector<std::pair<std::string, std::string>> types = {
      {"float", "single"},
      {"double", "double"},
      {"bool", "logical"},
      {"unsigned", "uint32"},
      {"long unsigned int", "uint64"},
      {"signed char", "int8"},
      {"short int", "int16"},
      {"long long", "int64"},
      {"std :: size_t", "uint64"},
      {"uint8_T", "uint8"},
      {"float2", "single complex"},
      {"thrust :: complex < double >", "double complex"},
      {"Alias", "uint16"}};
  const auto& [type, name] = types[out.below(types.size())];
  const std::size_t constness = out.below(3);
  out.write(constness == 0 ? type : constness == 1 ? "const " + type : type + " const");
  const std::string pointer =
      out.pick({"", "", "*", "* const", "* __restrict__", "* const __restrict__", "[]"});
  const std::string variable = out.pick({"", "p" + std::to_string(index)});
  out.write(pointer == "[]" ? variable + " [ ]" : pointer + " " + variable);
  return fmt::format("{} {} {}", constness == 0 && !pointer.empty() ? "inout" : "in", name,
                     pointer.empty() ? "scalar" : "vector");
}

Words write_kernel(Writer& out) {
  out.write(out.pick(
      {"typedef unsigned short Alias ;", "using Alias = uint16_t ;", "enum Alias : ushort { a } ;"}));
  out.write("__device__ int helper ( int a ) { return a ; } namespace outer {");
  out.write(out.pick({"__global__ void", "void __global__", "extern \"C\" __global__ void",
                      "static __global__ void __launch_bounds__ ( 64 , 2 )"}));
  out.write("sample (");
  Words expected;
  for (std::size_t count = out.below(8); expected.size() < count;) {
    if (!expected.empty()) out.write(",");
    expected.push_back(write_parameter(out, expected.size()));
  }
  out.write(") { if ( 1 < 2 ) { printf ( \"}\" , '{' ) ; } } }");
  return expected;
}

std::vector<std::size_t> write_ptx(Writer& out) {
  static const std::vector<std::pair<std::string, std::size_t>> parameters = {
      {".u8 p", 1},  {".s16 p", 2},
      {".f32 p", 4}, {".u64 .ptr .global .align 16 p", 8},
      {".b64 p", 8}, {".align 8 .b8 p [ 24 ]", 24}};
  out.write(".version " + out.pick({"1.4", "4.1", "9.0"}) + " .target sm_20 " +
            out.pick({"", ".address_size 64"}));
  out.write(
      ".const .align 4 .b8 table [ 4 ] = { 1 , 2 } ; .func ( .param .b32 r ) helper ( .param .b64 q ) { ret; "
      "}");
  out.write(out.pick({".visible", ".weak", ""}) + " .entry _Z6sample$1 (");
  std::vector<std::size_t> sizes;
  for (std::size_t count = out.below(8); sizes.size() < count;) {
    const auto& [text, bytes] = parameters[out.below(parameters.size())];
    out.write((sizes.empty() ? ".param " : ", .param ") + text);
    sizes.push_back(bytes);
  }
  out.write(") .maxntid 32 , 2 , 1 { { .param .b32 inner ; } ld.global.f32 %f1, [x] ; }");
  return sizes;
}

TEST(Prototypes, AreReadWhateverTheirSpelling) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Writer out(seed);
    const Words expected = write_kernel(out);
    SCOPED_TRACE(out.text());
    const Declarations found = declarations_of(out.text());
    ASSERT_EQ(found.kernels.size(), 1);
    ASSERT_EQ(found.kernels[0].name, "outer::sample");
    ASSERT_EQ(summaries(found.kernels[0].parameters, found.aliases), expected);
  }
}

TEST(Ptx, IsReadWhateverItsSpellingAndReadsTheSameAfterCleaning) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Writer out(seed);
    const std::vector<std::size_t> expected = write_ptx(out);
    SCOPED_TRACE(out.text());
    const Ptx ptx = read_ptx(out.text());
    ASSERT_EQ(ptx.entries.size(), 1);
    std::vector<std::size_t> sizes;
    for (const PtxParameter& parameter : ptx.entries[0].parameters) sizes.push_back(parameter.bytes);
    ASSERT_EQ(sizes, expected);
    ASSERT_EQ(ptx.entries[0].name, "_Z6sample$1");
    ASSERT_EQ(ptx.entries[0].max_threads, 64);
    ASSERT_THAT(ptx.variables, ElementsAre("table"));
    ASSERT_EQ(ptx.text.find_first_of("\r\\\xEF*"), std::string::npos);
    ASSERT_EQ(read_ptx(ptx.text).entries[0].parameters.size(), sizes.size());
  }
}

TEST(Readers, RaiseOnlyTheirOwnErrorsForDamagedText) {
  for (unsigned seed = 0; seed < 4 * seeds; ++seed) {
    Writer out(seed);
    seed % 2 == 0 ? void(write_kernel(out)) : void(write_ptx(out));
    const std::string text = out.damaged();
    try {
      if (seed % 2 != 0) read_ptx(text);
      for (const KernelDeclaration& kernel : declarations_of(text).kernels) summaries(kernel.parameters);
    } catch (const Error& error) {
      ASSERT_THAT(error.id(), testing::StartsWith("gpulab:kernels:")) << text;
    }
  }
}

TEST(Indices, AreFoundOrGivenUpForAnyBody) {
  const Words tokens = split_at(
      "threadIdx.x blockIdx.x blockDim.y gridDim.x x n f S 2 + - * / < > = . , ; :: & ( ) [ ] { } for if "
      "return "
      "int static_cast __shared__",
      " ");
  const auto indices_of = [](const std::string& body) {
    const std::string text =
        "struct S { S() {} }; int f(int& a) { return f(a) + threadIdx.y; } __global__ void k(int* x, int n) "
        "{" +
        body + "}";
    const Declarations found = find_declarations(text);
    return found.kernels.empty() ? ThreadIndices() : find_indices(follow_arithmetic(text, found.kernels[0]));
  };
  std::mt19937 random(1);
  for (unsigned round = 0; round < 20 * seeds; ++round) {
    std::string body;
    for (int count = 0; count < 40; ++count)
      body += tokens[random() % tokens.size()] + (random() % 2 ? " " : "");
    ASSERT_LE(indices_of(body).indices.size(), 6) << body;
  }
  EXPECT_FALSE(
      indices_of("x[" + repeated("(", 100000) + "threadIdx.x" + repeated(")", 100000) + "];").is_known);
  EXPECT_FALSE(indices_of(repeated("- ", 100000) + "threadIdx.x;").is_known);
}

TEST(Readers, StateTheirLimits) {
  const auto exceeds = [](const char* what) { return ThrowsMessage<Error>(HasSubstr(what)); };
  const std::size_t deep = max_nesting + 2;
  const std::string ptx = ".version 8.0\n.entry k";
  std::string doubling = "#define m0 x x\n";
  for (int level = 1; level < 40; ++level)
    doubling += fmt::format("#define m{} m{} m{}\n", level, level - 1, level - 1);
  replace_file("endless.h", "#include \"endless.h\"\n");
  EXPECT_THAT([&] { declarations_of(std::string(max_source_bytes + 1, ' ')); }, exceeds("16777216 bytes"));
  EXPECT_THAT([&] { declarations_of(doubling + "m39"); }, exceeds("made by macros"));
  EXPECT_THAT([&] { declarations_of("#include \"endless.h\"\n"); }, exceeds("64 headers"));
  EXPECT_THAT([&] { declarations_of(repeated("#if 1\n", deep)); }, exceeds("64 conditions"));
  EXPECT_THAT([&] { declarations_of("#if " + repeated("(", deep)); }, exceeds("64 levels"));
  EXPECT_THAT([&] { declarations_of("#define f(x) x\n" + repeated("f(", deep)); }, exceeds("64 macro"));
  EXPECT_THAT([&] { declarations_of(repeated("namespace a {", deep) + repeated("}", deep)); },
              exceeds("64 namespaces"));
  EXPECT_THAT([&] { read_parameters(repeated("int,", max_parameters) + "int"); }, exceeds("1024 items"));
  EXPECT_THAT([&] { read_ptx(ptx + repeated("{", deep)); }, exceeds("64 brackets"));
  EXPECT_THAT([&] { read_ptx(ptx + "(" + repeated(".param .u8 p,", 2000)); }, exceeds("1024 parameters"));
  EXPECT_THAT([&] { read_ptx(ptx + repeated("k", max_name_bytes) + "{}"); }, exceeds("4096 bytes"));
  std::filesystem::remove("endless.h");
}

TEST(Ptx, SaysWhyItCannotBeUsed) {
  const auto says = [](const char* what) { return ThrowsMessage<Error>(HasSubstr(what)); };
  EXPECT_THAT([] { read_ptx(".version 4.1\n.address_size 32\n.entry k {}"); }, says("32-bit"));
  EXPECT_THAT([] { read_ptx(".version 4.1\n.entry k() { ret;"); }, says("cut short"));
  EXPECT_THAT([] { read_ptx(".version 4.1\n.extern .entry k();"); }, says("no .entry"));
  EXPECT_THAT([] { read_ptx(std::string("\xFF\xFE.\0v\0", 6)); }, says("UTF-16"));
}

TEST(Preprocessor, ExpandsMacrosAndTakesBranches) {
  const auto expanded = [](std::string_view text) {
    std::string result = preprocess(text, {}, Words{"-DSIZE=4", "-DFLAG", "-DGONE", "-UGONE"}).text;
    std::erase_if(result, [](char c) { return c == ' ' || c == '\n'; });
    return result;
  };
  EXPECT_EQ(expanded("#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(x, SIZE) K(y, SIZE) J(, z)"),
            "xSIZEy4z");
  EXPECT_EQ(expanded("#define a a b\n#define b a\na"), "aa");
  EXPECT_EQ(expanded("#define f(x, ...) g(x, ##__VA_ARGS__)\n#define h f\nh(1) f((1, 2),\n3, 4) f"),
            "g(1)g((1,2),3,4)f");
  EXPECT_EQ(expanded("#if defined GONE\na\n#elif defined(FLAG) && SIZE > 3\nb\n#else\nc\n#endif"), "b");
  EXPECT_EQ(expanded("#ifndef FLAG\n#if 1\na\n#else\nb\n#endif\n#else\nSIZE\n#undef SIZE\nSIZE\n#endif"),
            "4SIZE");
  EXPECT_EQ(evaluate_condition("1 + 2 * 3 - 8 / 2 == 3 ? -1 << 4 : 0"), -16);
  EXPECT_EQ(evaluate_condition("0x10UL | 010 | !__has_include(<x>) | 1 / 0"), 25);
  EXPECT_EQ(evaluate_condition("1 +"), std::nullopt);
}

TEST(Preprocessor, LetsNoMacroOpenAComment) {
  const Declarations found = declarations_of(
      "#define FIRST *x\n__device__ float f(float* x) { return 1/FIRST; }\n__global__ void k() {}");
  EXPECT_EQ(found.kernels.size(), 1);
}

TEST(Includes, AreFoundInEveryBranchAndNotInComments) {
  EXPECT_THAT(included_names("\xEF\xBB\xBF#include \"a b.h\";\r\n/*\r\n#include <no.h>\r\n*/\r\n#if 0\r\n"
                             " # include /* why */ \\\r\n<c/d.h> // <no.h>\r\n"
                             "#elif __has_include(<e.h>) && !__has_include(\"..\\f.h\")\r\n#include MACRO"),
              ElementsAre("a b.h", "c/d.h", "e.h", "..\\f.h"));
}

TEST(Declarations, IncludeTemplatesOverloadsAndVariables) {
  const Declarations found = declarations_of(R"(
    __constant__ float a[2][3] = {{1}}, b;  __device__ int c;  extern __device__ int elsewhere;
    __device__ int function(int);  struct S { __device__ int member() { return 0; } };
    typedef float* Out;
    template <class T, int n = (2 > 1)> __global__ void t(T* x);
    template <class T, int n = (2 > 1)> __global__ void t(T* x) { x[threadIdx.y] = n; }
    template __global__ void t<float, 2>(float*);
    extern "C" { __global__ void o(const Out x) {} }
    __global__ void o(int = 1 < 2, int = 0) {})");
  EXPECT_THAT(found.variables, ElementsAre("a", "b", "c"));
  ASSERT_EQ(found.kernels.size(), 3);
  EXPECT_EQ(found.kernels[0].template_parameters.at(1).default_value, "(2 > 1)");
  EXPECT_THAT(found.kernels[0].instances, ElementsAre("<float, 2>"));
  EXPECT_TRUE(found.kernels[1].is_overloaded);
  EXPECT_THAT(summaries(found.kernels[1].parameters, found.aliases), ElementsAre("inout single vector"));
  EXPECT_EQ(found.kernels[2].parameters.size(), 2);
}

TEST(Declarations, TellWhatVariablesAreMadeOf) {
  const Declarations found = declarations_of(R"(
    typedef float real;  struct Point { real x, y[2]; float2 z; };  typedef struct { Point p; int n; } Mixed;
    typedef struct Tagged { unsigned a; } Named;
    static __constant__ real a[2][3], *b;  __device__ Point c;  __constant__ Mixed d;
    __constant__ Named e[2];  __constant__ __align__(16) int3 f;)");
  std::vector<std::optional<ElementType>> types;
  for (const std::string& name : found.variables)
    types.push_back(sole_element_type(found.variable_types.at(name), found));
  using enum ElementType;
  EXPECT_THAT(types, ElementsAre(float32, std::nullopt, float32, std::nullopt, uint32, int32));
}

TEST(Preprocessor, FindsTheHeadersOfBranchesThatOnlyTheCompilerTakes) {
  const std::string text = R"(
    #define TEXT(x) #x
    #define NAME(x) TEXT(x.h)
    #if KNOWN_TO_THE_COMPILER
    #define STEM first
    #else
    #define STEM second
    #endif
    #include NAME(STEM)
    #if __has_include("optional.h")
    #endif)";
  EXPECT_THAT(preprocess(text, "/absent", {}).places,
              testing::IsSupersetOf({"/absent/first.h", "/absent/second.h", "/absent/optional.h"}));
}

TEST(Ptx, KeepsItsFlagsAndTheTypesOfItsVariables) {
  const Words flags = {"-DTEXT=\"50% \\\n\"", "-I/caf\xC3\xA9 x"};
  const Ptx ptx =
      read_ptx(".version 8.0\n.const .align 4 .b8 a[16];\n.const .align 8 .f64 b;\n.entry k() {}" +
               ptx_comment_for(flags));
  EXPECT_EQ(ptx.flags, flags);
  EXPECT_THAT(ptx.variable_types, ElementsAre(testing::FieldsAre(4, 'b'), testing::FieldsAre(8, 'f')));
}

TEST(Signatures, ComeFromNvrtcWithoutAGpu) {
  const UserSource source = {
      .text = "__constant__ short c[2][3]; template <class T> __global__ void k(T*, const size_t*, T) {}",
      .file = "/kernel.cu",
      .kernel = "&k<float2>",
      .variables = {"c"}};
  try {
    const Words names = cuda::check_compiles(source, "sm_90");
    EXPECT_THAT(summaries(parameters_in_signature(names.front())),
                ElementsAre("inout single complex vector", "in uint64 vector", "in single complex scalar"));
    EXPECT_THAT(summaries(parameters_in_signature(names.back())), ElementsAre("in int16 scalar"));
  } catch (const Error& error) {
    if (error.id() != "gpulab:device:missingLibrary") throw;
    GTEST_SKIP() << "needs NVRTC";
  }
}

}  // namespace
}  // namespace gpulab::source
