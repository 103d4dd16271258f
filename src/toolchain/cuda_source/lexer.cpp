#include "toolchain/cuda_source/lexer.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "core/byte_order_mark.hpp"
#include "core/error.hpp"

namespace gpulab::source {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool is_word_part(char c) { return is_letter(c) || is_digit(c); }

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
    const bool is_separator = is_number && rest[at] == '\'' && at + 1 < rest.size();
    return is_word_part(rest[is_separator ? at + 1 : at]);
  };
  std::size_t end = 1;
  while (end < rest.size() && continues(end)) ++end;
  constexpr std::array<std::string_view, 5> raw_prefixes = {"R", "LR", "uR", "UR", "u8R"};
  if (!rest.substr(end).starts_with('"') || std::ranges::count(raw_prefixes, rest.substr(0, end)) == 0)
    return end;
  constexpr std::size_t longest_delimiter = 16;
  const std::size_t length = rest.substr(end + 1, longest_delimiter + 1).find('(');
  if (length == std::string_view::npos) return end;
  return past(rest, fmt::format("){}\"", rest.substr(end + 1, length)), end);
}

std::size_t token_length(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') return quoted_length(rest);
  if (is_word_part(rest[0])) return word_length(rest);
  for (const std::string_view mark : {"::", "->", "##", "..."}) {
    if (rest[0] == mark[0] && rest.starts_with(mark)) return mark.size();
  }
  return 1;
}

}  // namespace

void require_text(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    fail("kernels:encoding", "the code is binary data or UTF-16. It must be text, in ASCII or UTF-8");
}

std::string with_plain_lines(std::string_view text) {
  std::string plain(without_byte_order_mark(text));
  boost::replace_all(plain, "\r\n", "\n");
  std::ranges::replace(plain, '\r', '\n');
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
  return !token.empty() && is_letter(token[0]) && std::ranges::all_of(token, is_word_part);
}

std::string_view Lexer::next() {
  line_breaks_ = 0;
  for (follows_space_ = false; !rest_.empty(); follows_space_ = true) {
    if (static_cast<unsigned char>(rest_[0]) <= ' ') {
      line_breaks_ += rest_[0] == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
    } else if (rest_[0] == '/' && rest_.starts_with("//")) {
      skip_line();
    } else if (rest_[0] == '/' && rest_.starts_with("/*")) {
      rest_.remove_prefix(past(rest_, "*/", 2));
    } else {
      const std::string_view token = rest_.substr(0, token_length(rest_));
      rest_.remove_prefix(token.size());
      return token;
    }
  }
  return {};
}

void Lexer::skip_line() { rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size())); }

std::string spell(std::span<const Token> tokens) {
  std::string text;
  bool follows_word = false;
  for (const Token& token : tokens) {
    // A macro can put two words, or a / and a *, side by side with no space between them.
    const bool is_word = std::ranges::all_of(token.text, is_word_part);
    const bool would_join = (is_word && follows_word) || (text.ends_with('/') && token.text == "*");
    text.append(token.follows_space || would_join ? " " : "").append(token.text);
    follows_word = is_word;
  }
  return text;
}

void for_each_line(std::string_view text, const std::function<void(const std::string&, Tokens)>& action) {
  const std::string joined = with_joined_lines(text);
  Lexer lexer(joined);
  for (std::string_view token = lexer.next(); !token.empty();) {
    Tokens line = {{std::string(token)}};
    while (!(token = lexer.next()).empty() && lexer.line_breaks() == 0)
      line.push_back({std::string(token), lexer.follows_space()});
    if (line[0].text != "#") {
      action("", std::move(line));
    } else if (line.size() > 1) {
      action(line[1].text, {line.begin() + 2, line.end()});
    }
  }
}

}  // namespace gpulab::source
