// Where things are on this machine: programs, the CUDA toolkit, and gpulab's own files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

// The value of an environment variable without any quotes around it; empty if it is not set.
std::string environment_variable(const char* name);

std::vector<std::filesystem::path> folders_on_path();

// `name` is a path, or a name to look for on PATH.
std::optional<std::filesystem::path> find_program(std::string_view name);

// $CXX, or else the first of g++, c++ and clang++. With none, the error gpulab:build:noCompiler.
std::filesystem::path find_host_compiler();

struct CudaToolkit {
  std::filesystem::path nvcc;
  std::filesystem::path include_folder;
  std::filesystem::path library_folder;
};

// Looks in MW_NVCC_PATH, CUDA_PATH, CUDA_HOME and PATH, in that order, and in the usual folders only if
// none of those variables is set. Runs nothing.
std::optional<CudaToolkit> find_cuda_toolkit();

// Names a variable that find_cuda_toolkit passes over; empty if there is none.
std::string wrong_toolkit_setting();

// Where gpulab-fetch puts the parts of a major version of CUDA. It may not exist.
std::filesystem::path fetched_cuda_folder(int major);

// That program, as a shell reads it.
std::string fetch_command();

// The folders in `parent` whose names start with `prefix`, the highest version first.
std::vector<std::filesystem::path> versions_in(const std::filesystem::path& parent, std::string_view prefix);

// The folder that holds gpulab's bin/, lib/, include/ and octave/, found from the running binary.
std::filesystem::path installation_root();

// GPULAB_CACHE, or else gpulab/ in the user's cache folder. It may not exist yet.
std::filesystem::path cache_folder();

}  // namespace gpulab
