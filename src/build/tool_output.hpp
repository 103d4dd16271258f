// Searches and tidies what compilers and linkers print.
#pragma once

#include <string>
#include <string_view>

#include "toolchain/system.hpp"

namespace gpulab::build {

// The first line with both parts, or nothing.
std::string line_with(std::string_view output, std::string_view part, std::string_view also = "");

// Whether a linker misses a symbol that has `symbol` in its name.
bool is_undefined(std::string_view output, std::string_view symbol);

// Without what Visual C++ says when all is well: the name of each source, and of each import library.
std::string without_chatter(const std::string& output, Platform platform);

}  // namespace gpulab::build
