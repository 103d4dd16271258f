// Reads the lines such as # 12 "file.h" 1 3, by which a compiler's preprocessor says where its text came
// from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "toolchain/cuda_source/source.hpp"

namespace gpulab::source {

struct LineMarker {
  const char* start = nullptr;  // of the marker in the text
  long line = 0;                // the number of the next
  std::string file;
  bool enters_file = false;
  bool is_system_header = false;
};

std::vector<LineMarker> line_markers(std::string_view preprocessed);

// "file:line", as the user knows them.
std::string location(const Source& source, At at);

}  // namespace gpulab::source
