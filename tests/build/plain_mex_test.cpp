#include "build/build.hpp"
#include "support.hpp"
#include "toolchain/command_line.hpp"

namespace gpulab::build {
namespace {

class PlainMex : public InNewFolder {
 protected:
  PlainMex() {
    for (const char* name : {"a.c", "b.cpp", "x.o", "sub/a.c", "a (1).c"})
      replace_file(name, "#include \"mex.h\"\n");
  }
};

TEST_F(PlainMex, KeepsTheLinesThatOctaveReadsRightly) {
  for (const char* line :
       {"a.c", "-v -g -O b.cpp x.o -lm -Lsub -Isub", "-c a.c -DX=1", "-R2018a a.c -ldl",
        "-output sub/name a.c", "-std=c++17 b.cpp", "b.cpp a.c -fopenmp", "-Wall a.c b.cpp",
        "-compatibleArrayDims a.c", "-largeArrayDims a.c f.f90", "-silent -march=native a.c",
        "-largeArrayDims a.c -lblas", "-silent -DOCTAVE a.c", "missing.c", "--help", "-p CC"}) {
    EXPECT_FALSE(needs_mexcuda(split_words(line))) << line;
  }
}

TEST_F(PlainMex, HandsOverWhatOctaveLacksOrMisreads) {
  replace_file("more.txt", "a.c");
  replace_file("ours.o", "gpulab_api_R2017b");
  EXPECT_TRUE(needs_mexcuda({"", "a.c"}));
  for (const char* line : {"k.cu",
                           "-outdir sub a.c",
                           "CFLAGS=-O1 a.c",
                           "-cxx b.cpp",
                           "a.c -lut",
                           "a.c -llibmwblas",
                           "-silent a.c",
                           "-largeArrayDims a.c",
                           "@more.txt",
                           "@absent.txt",
                           "*.c",
                           "sub\\a.c",
                           "a.c -I.\\sub",
                           "-I sub a.c",
                           "B.CXX",
                           "a.c libx.so",
                           "'a (1).c'",
                           "-output new/name a.c",
                           "-output x.mexa64 a.c",
                           "-std=c++17 b.cpp a.c",
                           "-UX a.c x.o",
                           "ours.o",
                           "-setup C++"}) {
    EXPECT_TRUE(needs_mexcuda(split_words(line))) << line;
  }
}

TEST_F(PlainMex, HandsOverASourceThatNeedsMatlabsNamesUnlessItWasPorted) {
  replace_file("source.c", "#include \"part.h\"\n");
  for (const std::string text :
       {"#include \"matrix.h\"", "#include <mex.hpp>", "#include \"lapack.h\"", "#include <cufft.h>",
        "#include \"gpu/mxGPUArray.h\"", "utIsInterruptPending();"}) {
    replace_file("part.h", text);
    EXPECT_TRUE(needs_mexcuda({"source.c"})) << text;
    replace_file("part.h", "#ifndef HAVE_OCTAVE\n" + text + "\n#endif");
    EXPECT_FALSE(needs_mexcuda({"source.c"})) << text;
  }
  replace_file("part.h", "#include <matrix.h>");
  replace_file("sub/matrix.h", "");
  EXPECT_FALSE(needs_mexcuda({"source.c", "-Isub"}));
}

}  // namespace
}  // namespace gpulab::build
