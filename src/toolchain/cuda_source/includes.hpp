// Finds the headers that a source may name, whichever branches of #if the compiler takes.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/cuda_source/lexer.hpp"

namespace gpulab::source {

// Those that #include and __has_include spell out, without quotes or angle brackets.
std::vector<std::string> included_names(std::string_view text);

// The runs of tokens that stand for headers in one line, as for_each_line gives it.
std::vector<Tokens> header_operands(std::string_view directive, const Tokens& line);

// With its quotes or angle brackets. Empty if `tokens` are no header's name.
std::string header_spelling(Tokens tokens);

// What an #include of a macro may stand for.
class HeaderNames {
 public:
  // `line` is what follows #define, in any branch.
  void add_definition(const Tokens& line);

  // What `line` expands to under each choice among the definitions of the macros that it uses.
  std::set<std::string> spellings_of(const Tokens& line);

 private:
  std::map<std::string, std::map<std::string, Tokens>> definitions_;  // by name, then by text
  std::size_t choices_tried_ = 0;
};

}  // namespace gpulab::source
