# cmake/windows builds windows/, in place of linux/ and process.cpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp cuda_source/*.cpp linux/*.cpp rewriter/*.cpp)
gpulab_layer(toolchain USES core LINKS Threads::Threads ${CMAKE_DL_LIBS} SOURCES ${sources})
