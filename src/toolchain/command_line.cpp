#include "toolchain/command_line.hpp"

#include <algorithm>
#include <cctype>

#include "core/error.hpp"

namespace gpulab {
namespace {

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || contains("-_./=,:+@%", std::string(1, static_cast<char>(c))));
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

// Backslashes are plain, except before a quote.
std::string windows_word(std::string_view word, std::string_view reasons_to_quote) {
  if (!word.empty() && word.find_first_of(reasons_to_quote) == std::string_view::npos)
    return std::string(word);
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

}  // namespace

Words split_words(std::string_view text) {
  Words words(1);
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\' && quote != '\'' && at + 1 < text.size() && contains("\"' $", text.substr(at + 1, 1))) {
      words.back() += text[++at];
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) fail("build:badOption", "the quote {} is never closed in: {}", quote, text);
  std::erase(words, "");
  return words;
}

std::string shell_text(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + shell_word(word);
  return text;
}

std::string shell_text(const Command& command) {
  std::string text;
  for (const auto& [name, value] : command.environment)
    text += fmt::format("{}={} ", name, shell_word(value));
  text += shell_text(command.words);
  return command.folder.empty() ? text
                                : fmt::format("(cd {} && {})", shell_word(command.folder.string()), text);
}

std::string windows_command_line(const Words& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + windows_word(word, " \t\n\"");
  return line;
}

std::string batch_text(const Words& words) {
  std::string text;
  bool is_quoted = false;  // as cmd sees it, which knows nothing of \"
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    for (const char c : windows_word(word, " \t\"&|<>^(),;")) {
      if (c == '"') is_quoted = !is_quoted;
      if (c == '%') text += '%';
      if (!is_quoted && contains("&|<>^", std::string(1, c))) text += '^';
      text += c;
    }
  }
  return text;
}

}  // namespace gpulab
