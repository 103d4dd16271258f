// Reads and parses function files, again only when they have changed.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "translate/syntax/tree.hpp"

namespace gpulab::translate {

// The state of a file or a folder, which need not exist.
class Stamp {
 public:
  Stamp() = default;
  explicit Stamp(const std::string& path);

  bool shows_no_change_since(const Stamp& earlier) const {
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

}  // namespace gpulab::translate
