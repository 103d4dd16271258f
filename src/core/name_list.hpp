// Lists of names that are written as one text, with a space between each name and the next.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

constexpr bool list_has(std::string_view list, std::string_view name) {
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == name) return true;
    start = end + 1;
  }
  return false;
}

inline std::vector<std::string> names_of_list(std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(' ', start), list.size());
    names.emplace_back(list.substr(start, end - start));
    start = end + 1;
  }
  return names;
}

}  // namespace gpulab
