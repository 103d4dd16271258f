#include "build/tool_output.hpp"

#include <algorithm>
#include <array>

#include "build/options.hpp"
#include "toolchain/words.hpp"

namespace gpulab::build {

std::string line_with(std::string_view output, std::string_view part, std::string_view also) {
  for (const std::string& line : split_at(output, "\n")) {
    if (contains(line, part) && contains(line, also)) return line;
  }
  return "";
}

bool is_undefined(std::string_view output, std::string_view symbol) {
  return std::ranges::any_of(
      std::array{"undefined reference to", "error LNK2001", "error LNK2019"},
      [&](const char* symptom) { return !line_with(output, symptom, symbol).empty(); });
}

std::string without_chatter(const std::string& output, Platform platform) {
  if (platform == Platform::posix) return output;
  std::string kept;
  for (const std::string& line : split_at(output, "\n")) {
    const bool is_name = !contains(line, ": ") && !line.starts_with(' ') && input_kind(line, platform);
    if (!is_name && !(contains(line, ".lib") && contains(line, ".exp") && !contains(line, "LNK")))
      kept += line + "\n";
  }
  return kept;
}

}  // namespace gpulab::build
