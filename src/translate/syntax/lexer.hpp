// Splits MATLAB-language text, into tokens, as the running host does. What only Octave accepts is read
// under MATLAB too, unless it means something else there.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/scalar.hpp"

namespace gpulab::translate {

class SyntaxError : public Error {
 public:
  SyntaxError(int at_line, const std::string& problem) : Error("function:syntax", problem), line(at_line) {}

  int line;
};

enum class TokenKind : std::uint8_t {
  name,
  keyword,
  number,
  text,
  string,   // MATLAB's "text", or Octave's where its quotes decide what a backslash in it means
  symbol,   // in MATLAB's spelling. The end of a line is ";", and the space in [a b] is ","
  command,  // a whole statement such as `hold on`; `text` is its first word
  finish,
};

struct Token {
  TokenKind kind;
  int line;
  std::string text;  // a number's is as it was written
  Scalar value = {};
  std::string spelling = {};  // as it was written, with any space before it
};

// The last token is a `finish`. Throws SyntaxError.
std::vector<Token> tokenize(std::string_view source);

}  // namespace gpulab::translate
