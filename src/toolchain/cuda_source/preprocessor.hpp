// Preprocesses CUDA C++ as far as finding its declarations needs. It reads the user's headers and no others.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace gpulab::source {

struct Preprocessed {
  std::string text;  // without comments or directives

  // The contents of every header that the source may name, in any branch of any #if.
  std::map<std::filesystem::path, std::string> headers;
  // Each place where a compiler may look for one of them, whether or not a file is there.
  std::set<std::filesystem::path> places;
  std::set<std::string> other_names;  // of the headers that are in none of those places
  std::map<std::string, std::filesystem::path> header_names;  // as they are written
};

// `flags` are -DNAME, -DNAME=VALUE, -UNAME and -IFOLDER. Headers in quotes are first looked for in `folder`.
Preprocessed preprocess(std::string_view text, const std::filesystem::path& folder,
                        std::span<const std::string> flags);

}  // namespace gpulab::source
