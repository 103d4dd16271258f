// Reads and parses function files, again only when they have changed.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "translate/syntax/tree.hpp"

namespace gpulab::translate {

// The state of a file or a folder, which need not exist.
class FileStamp {
 public:
  FileStamp() = default;
  explicit FileStamp(const std::string& path);

  bool shows_no_change_since(const FileStamp& earlier) const {
    return earlier.is_settled_ && facts_ == earlier.facts_;
  }

 private:
  std::array<std::int64_t, 4> facts_{};
  bool is_settled_ = false;  // any later edit will change the facts
};

using ParsedFile = std::vector<std::unique_ptr<FunctionSyntax>>;

// The same object for as long as the file's text is the same; null if it cannot be read.
// Throws SyntaxError.
std::shared_ptr<const ParsedFile> parsed_file(const std::string& path);

// Paths, with what parsed_file gave for each. Null also stands for a file with a syntax error.
using FileVersions = std::vector<std::pair<std::string, std::shared_ptr<const ParsedFile>>>;
bool are_unchanged(const FileVersions& files);

}  // namespace gpulab::translate
