// Splits C, C++, CUDA or PTX into tokens, for everything in gpulab that reads such text.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::source {

// Throws for UTF-16 and binary data.
void require_text(std::string_view text);

// Without a byte order mark, and with a line feed alone at each line's end.
std::string with_plain_lines(std::string_view text);

// The same, and each line that ends in a backslash is joined to the next.
std::string with_joined_lines(std::string_view text);

bool is_identifier(std::string_view token);

// Skips comments. Punctuation is one token a character, apart from ::, ->, ## and the ellipsis.
class Lexer {
 public:
  explicit Lexer(std::string_view joined_lines) : rest_(joined_lines) {}

  // Empty at the end.
  std::string_view next();
  void skip_line();

  // What stood between the last two tokens. A line break inside a comment does not count.
  int line_breaks() const { return line_breaks_; }
  bool follows_space() const { return follows_space_; }

 private:
  std::string_view rest_;
  int line_breaks_ = 0;
  bool follows_space_ = false;
};

// A token that owns its text, as the preprocessor needs.
struct Token {
  std::string text;
  bool follows_space = true;
  bool is_frozen = false;  // it names a macro, but came out of that macro
};
using Tokens = std::vector<Token>;

std::string spell(std::span<const Token> tokens);

// Calls `action` for each line that has tokens. For "#define N 4" it gets "define" and the tokens N and 4;
// for a line of code it gets an empty directive and all the tokens.
void for_each_line(std::string_view text, const std::function<void(const std::string&, Tokens)>& action);

}  // namespace gpulab::source
