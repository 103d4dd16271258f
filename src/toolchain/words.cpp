#include "toolchain/words.hpp"

#include <algorithm>

namespace gpulab {

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

Words split_at(std::string_view text, std::string_view separators) {
  Words pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace gpulab
