// What the inputs reveal before anything is compiled.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "build/complex_api.hpp"
#include "build/options.hpp"

namespace gpulab::build {

using FileSet = std::set<std::filesystem::path>;

struct InputFacts {
  // The user's own headers that each source may include. #if is ignored, so there can be too many.
  std::map<std::filesystem::path, FileSet> headers;
  std::set<std::string> other_headers;  // the names of the rest
  std::set<std::string> libraries;      // those that the headers and objects point to, as -l names them
  bool is_plain = true;                 // no input has a word of CUDA's or of gpulab's
  // One of the user's objects or libraries with code for each device, or nothing.
  std::filesystem::path built_for_gpu;
  std::filesystem::path built_for_cpu;
  std::map<std::filesystem::path, ComplexApis> complex_apis;  // of each object and library
};

// Fails if an input is missing.
InputFacts examine_inputs(const Options& options);

// Judged by the contents of an object, a library or the output of nvcc -cuda.
bool has_gpu_code(std::string_view contents);
bool has_cpu_device_code(std::string_view contents);

// Every file that the user's -l options could stand for in their -L folders, whether or not it exists.
FileSet library_candidates(const Options& options);

}  // namespace gpulab::build
