// Splits CUDA C++ or PTX into tokens.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gpulab::source {

// Without a byte order mark, and with a line feed alone at each line's end. Refuses UTF-16 and binary data.
std::string with_plain_lines(std::string_view text);

// The same, and each line that ends in a backslash is joined to the next.
std::string with_joined_lines(std::string_view text);

bool is_identifier(std::string_view token);

struct Lexeme {
  std::string_view text;
  int line_breaks = 0;  // since the last token, outside comments
  bool follows_space = false;
};

// Skips comments. Punctuation is one token a character, apart from ## and ... and what #if compares with.
class Lexer {
 public:
  explicit Lexer(std::string_view joined_lines) : rest_(joined_lines) {}

  std::optional<Lexeme> next();

 private:
  std::string_view rest_;
};

}  // namespace gpulab::source
