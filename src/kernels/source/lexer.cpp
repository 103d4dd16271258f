#include "kernels/source/lexer.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "toolchain/files.hpp"

namespace gpulab::source {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::size_t past(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t found = text.find(closing, from);
  return found == std::string_view::npos ? text.size() : found + closing.size();
}

// Each of these gives the length of the token that `rest` begins with.

// One that is never closed ends with its line, as the apostrophe of prose under #if 0 does.
std::size_t quoted_length(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '\n') {
    if (rest[end] == rest[0]) return end + 1;
    end += rest[end] == '\\' ? 2 : 1;
  }
  return end;
}

std::size_t word_length(std::string_view rest) {
  const bool is_number = is_digit(rest[0]);
  const auto continues = [&](std::size_t at) {
    const bool is_separator = rest[at] == '\'' && at + 1 < rest.size() && is_digit(rest[at + 1]);
    return is_letter(rest[at]) || is_digit(rest[at]) || (is_number && is_separator);
  };
  std::size_t end = 1;
  while (end < rest.size() && continues(end)) ++end;
  if (!rest.substr(end).starts_with('"') || !(rest.starts_with("R\"") || rest.starts_with("u8R\"")))
    return end;
  constexpr std::size_t longest_delimiter = 16;
  const std::size_t length = rest.substr(end + 1, longest_delimiter + 1).find('(');
  if (length == std::string_view::npos) return end;
  return past(rest, fmt::format("){}\"", rest.substr(end + 1, length)), end);
}

std::size_t token_length(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') return quoted_length(rest);
  if (is_digit(rest[0]) || is_letter(rest[0])) return word_length(rest);
  for (const std::string_view mark : {"...", "##", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>"}) {
    if (rest.starts_with(mark)) return mark.size();
  }
  return 1;
}

}  // namespace

std::string with_plain_lines(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    fail("kernels:encoding", "the code is binary data or UTF-16. It must be text, in ASCII or UTF-8");
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
  }
  return plain;
}

std::string with_joined_lines(std::string_view text) {
  const std::string plain = with_plain_lines(text);
  std::string joined;
  joined.reserve(plain.size());
  for (std::size_t at = 0; at < plain.size(); ++at) {
    // Compilers overlook spaces after the backslash.
    const std::size_t end = plain[at] == '\\' ? plain.find_first_not_of(" \t", at + 1) : std::string::npos;
    if (end != std::string::npos && plain[end] == '\n') {
      at = end;
    } else {
      joined += plain[at];
    }
  }
  return joined;
}

bool is_identifier(std::string_view token) {
  return !token.empty() && is_letter(token[0]) &&
         std::ranges::all_of(token, [](char c) { return is_letter(c) || is_digit(c); });
}

std::optional<Lexeme> Lexer::next() {
  Lexeme lexeme;
  for (; !rest_.empty(); lexeme.follows_space = true) {
    if (rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else if (rest_.starts_with("/*")) {
      rest_.remove_prefix(past(rest_, "*/", 2));
    } else if (static_cast<unsigned char>(rest_[0]) <= ' ') {
      lexeme.line_breaks += rest_[0] == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
    } else {
      lexeme.text = rest_.substr(0, token_length(rest_));
      rest_.remove_prefix(lexeme.text.size());
      return lexeme;
    }
  }
  return std::nullopt;
}

}  // namespace gpulab::source
