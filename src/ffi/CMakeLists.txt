# Only headers come from libclang; whichever version the machine has is loaded on first use.
file(GLOB llvm_folders /usr/lib/llvm-*/include)
find_path(CLANG_INCLUDE_FOLDER clang-c/Index.h HINTS ${llvm_folders})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(CLANG_INCLUDE_FOLDER)
  list(FILTER sources EXCLUDE REGEX "/reader/without_libclang\\.cpp$")
else()
  message(STATUS "loadlibrary: prototype files alone, without libclang's headers")
  list(FILTER sources EXCLUDE REGEX "/src/ffi/reader/[^/]*$")
  list(APPEND sources reader/without_libclang.cpp)
endif()

gpulab_layer(ffi USES core toolchain trace device runtime array builtins SOURCES ${sources} PRECOMPILES <builtins/value.hpp>)
target_link_libraries(gpulab PRIVATE ${FFI_LIBRARY})
target_include_directories(gpulab_ffi SYSTEM PRIVATE ${FFI_INCLUDE_FOLDER})
if(CLANG_INCLUDE_FOLDER)
  target_include_directories(gpulab_ffi SYSTEM PRIVATE ${CLANG_INCLUDE_FOLDER})
endif()
