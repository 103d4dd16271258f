# Cross-builds the shell command for Windows with MinGW, and packs it with what mexcuda needs in MATLAB.
# `make windows` runs this. The array runtime is no part of it.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix CACHE STRING "MinGW's C++ compiler")

get_filename_component(root ../.. ABSOLUTE)
file(READ ${root}/DESCRIPTION description)
string(REGEX MATCH "\nVersion: ([0-9.]+)" version_line "${description}")
project(gpulab VERSION ${CMAKE_MATCH_1} LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "This needs MinGW's GCC 12 or later, as in Debian 12 and Ubuntu 24.04")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS "-O1")
set(CMAKE_EXE_LINKER_FLAGS "-static -s")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(${root}/cmake/layers.cmake)
include(${root}/cmake/embed.cmake)

# These libraries are used as headers alone, so this machine's serve. Links keep its C headers out of sight.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/borrowed)
foreach(header boost/version.hpp fmt/format.h xxhash.h)
  string(REGEX MATCH "^[^/]+" name ${header})
  find_path(folder_of_${name} ${header} PATHS /usr/local/include /usr/include NO_DEFAULT_PATH REQUIRED)
  file(CREATE_LINK ${folder_of_${name}}/${name} ${PROJECT_BINARY_DIR}/borrowed/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/borrowed)

# Before GCC 12.3, std::filesystem::path gives narrow text as UTF-8 but reads it as Latin-1. A copy mends that.
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
  file(READ ${path_header} text)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
         text "${text}")
  file(GENERATE OUTPUT borrowed/bits/fs_path.h CONTENT "${text}")
endif()

file(GLOB sources CONFIGURE_DEPENDS ${root}/src/toolchain/*.cpp ${root}/src/toolchain/cuda_source/*.cpp
     ${root}/src/toolchain/rewriter/*.cpp ${root}/src/toolchain/windows/*.cpp ${root}/src/build/*.cpp
     ${root}/src/hosts/cli/*.cpp)
list(REMOVE_ITEM sources ${root}/src/toolchain/process.cpp)
add_executable(gpulab ${sources} ${root}/src/core/error.cpp ${root}/src/core/host.cpp)
target_include_directories(gpulab PRIVATE ${root}/src)
target_compile_definitions(gpulab PRIVATE FMT_HEADER_ONLY GPULAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(gpulab PRIVATE shlwapi)
gpulab_embed(gpulab ${root}/src/build/probe.cuh)
gpulab_precompile(gpulab)
gpulab_enable_warnings(gpulab)

# For `make test-windows`.
add_executable(stand_in EXCLUDE_FROM_ALL ${root}/tests/windows/stand_in.cpp)
target_link_options(stand_in PRIVATE -municode)
add_library(nvcuda MODULE EXCLUDE_FROM_ALL ${root}/tests/windows/driver.cpp)
set_target_properties(nvcuda PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY bin)

install(TARGETS gpulab DESTINATION bin)
install(DIRECTORY ${root}/include/gpulab/compatibility DESTINATION include/gpulab)
install(DIRECTORY ${root}/src/hosts/mex/gateway/setup/ DESTINATION matlab)
install(DIRECTORY ${root}/src/hosts/mex/gateway/m/ DESTINATION matlab/private/gateway)
install(DIRECTORY ${root}/m/ DESTINATION matlab/private/shared)
install(FILES ${root}/LICENSE ${root}/docs/mexcuda.md DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME gpulab-${PROJECT_VERSION}-windows)
include(CPack)
