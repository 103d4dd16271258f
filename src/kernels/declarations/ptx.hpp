// Reads what a PTX module declares: its entries, their parameters, and its variables.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::source {

struct PtxParameter {
  std::size_t bytes = 0;
  char kind = 'b';  // f for floating point, s or u for an integer, b for bits of any meaning
};

struct PtxEntry {
  std::string name;
  std::vector<PtxParameter> parameters;
  std::optional<int> max_threads;
};

struct Ptx {
  std::string text;  // as the driver takes it: without comments, carriage returns or a byte order mark
  std::vector<PtxEntry> entries;
  std::vector<std::string> variables;
  std::vector<PtxParameter> variable_types;  // for an array, its alignment and the kind b
  std::vector<std::string> flags;            // the -D, -U and -I that mexcuda made it with
};

// Throws for text that is no PTX, or is for 32-bit addresses. Instructions are for the driver to check.
Ptx read_ptx(std::string_view text);

}  // namespace gpulab::source
