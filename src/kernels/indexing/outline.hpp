// Finds the functions, structs and named numbers of preprocessed C++, in whatever scope they are.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "toolchain/cuda_source/source.hpp"

namespace gpulab::source {

struct Outline {
  struct Function {
    Span parameters;
    Span body;
  };

  explicit Outline(const Source& source);

  std::map<std::string_view, std::vector<Function>> functions;
  std::multimap<std::string_view, Span> structs;
  std::map<std::string_view, std::optional<double>> constants;  // empty for a name with several meanings
};

// The value of an integer literal.
std::optional<double> literal_at(const Source& source, At at);

}  // namespace gpulab::source
