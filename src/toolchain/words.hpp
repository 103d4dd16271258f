// Lists of strings, such as a command's words, and simple tests and cuts of text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

using Words = std::vector<std::string>;

void append(Words& words, const Words& more);

// Splits at each separator, and drops empty pieces.
Words split_at(std::string_view text, std::string_view separators);

// Only ASCII letters change.
std::string lower_case(std::string text);

bool contains(std::string_view text, std::string_view part);

}  // namespace gpulab
