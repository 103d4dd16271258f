#include "translate/syntax/lexer.hpp"

#include <algorithm>

#include "core/byte_order_mark.hpp"
#include "core/dialect.hpp"
#include "translate/limits.hpp"
#include "translate/syntax/literals.hpp"

namespace gpulab::translate {
namespace {

constexpr std::string_view keywords[] = {"break",
                                         "case",
                                         "catch",
                                         "classdef",
                                         "continue",
                                         "do",
                                         "else",
                                         "elseif",
                                         "end",
                                         "end_try_catch",
                                         "end_unwind_protect",
                                         "endfor",
                                         "endfunction",
                                         "endif",
                                         "endparfor",
                                         "endspmd",
                                         "endswitch",
                                         "endwhile",
                                         "for",
                                         "function",
                                         "global",
                                         "if",
                                         "otherwise",
                                         "parfor",
                                         "persistent",
                                         "return",
                                         "spmd",
                                         "switch",
                                         "try",
                                         "until",
                                         "unwind_protect",
                                         "unwind_protect_cleanup",
                                         "while"};

// Each comes before those that it starts with.
constexpr std::string_view symbols[] = {".**", ".*=", "./=", ".\\=", ".^=", ".*", "./",  ".\\", ".^",
                                        ".'",  "**",  "==",  "~=",   "!=",  "<=", ">=",  "&&",  "||",
                                        "++",  "--",  "+=",  "-=",   "*=",  "/=", "\\=", "^=",  "|=",
                                        "&=",  "+",   "-",   "*",    "/",   "\\", "^",   "'",   "<",
                                        ">",   "&",   "|",   "~",    "!",   "=",  ":",   ",",   ";",
                                        ".",   "@",   "?",   "(",    ")",   "[",  "]",   "{",   "}"};

constexpr std::pair<std::string_view, std::string_view> spellings[] = {
    {".**", ".^"}, {"**", "^"}, {"!=", "~="}, {"!", "~"}};

constexpr std::string_view blanks = " \t\f\v";

bool is_among(char character, std::string_view choices) {
  return choices.find(character) != std::string_view::npos;
}

std::string with_plain_line_ends(std::string_view source) {
  source = without_byte_order_mark(source);
  std::string text;
  text.reserve(source.size());
  bool has_lone_return = false;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const std::string_view rest = source.substr(at);
    if (rest.starts_with("\r\n")) continue;
    has_lone_return |= rest.front() == '\r';
    text += rest.front() == '\r' ? '\n' : rest.front();
  }
  // Octave may then take its marks for plain comments.
  if (has_lone_return && in_octave() &&
      (text.find("%{") != std::string::npos || text.find("#{") != std::string::npos))
    throw SyntaxError(1, "a block comment among lines that end in a carriage return alone");
  return text;
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : text_(with_plain_line_ends(source)), rest_(text_) {}

  std::vector<Token> run() {
    skip_comment_lines();
    for (bool spaced = skip_space(); !rest_.empty(); spaced = skip_space()) {
      // In Octave a block comment may start after code, and it takes the end of that line with it.
      if (in_octave() && is_among(peek(), "%#") && is_block_mark('{') && !follows_command()) {
        skip_comment_lines();
        continue;
      }
      if (is_among(peek(), "\n%#")) {
        if (brackets_.empty() || in_list()) {
          add(TokenKind::symbol, ";");
          tokens_.back().spelling = "\n";
        }
        skip_line();
        skip_comment_lines();
        continue;
      }
      if (spaced && follows_value_ && in_list() && starts_element()) add(TokenKind::symbol, ",");
      const std::string_view start = rest_;
      read_token(spaced);
      tokens_.back().spelling.assign(spaced ? " " : "").append(start.substr(0, start.size() - rest_.size()));
    }
    if (!brackets_.empty()) throw SyntaxError(line_, "a bracket that is never closed");
    add(TokenKind::finish, "");
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\n'; }
  bool in_list() const { return !brackets_.empty() && is_among(brackets_.back(), "[{"); }
  bool starts_number() const { return is_digit(peek()) || (peek() == '.' && is_digit(peek(1))); }
  bool follows(std::string_view symbol) const {
    return !tokens_.empty() && tokens_.back().kind == TokenKind::symbol && tokens_.back().text == symbol;
  }

  bool follows_command() const { return !tokens_.empty() && tokens_.back().kind == TokenKind::command; }

  void add(TokenKind kind, std::string_view text, const Scalar& value = {}) {
    tokens_.push_back({kind, line_, std::string(text), value});
    follows_value_ = kind == TokenKind::name || kind == TokenKind::number || kind == TokenKind::text ||
                     kind == TokenKind::string;
  }

  std::string_view trimmed_line() const {
    std::string_view line = rest_.substr(0, rest_.find('\n'));
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
  }

  bool is_block_mark(char brace) const {
    const std::string_view line = trimmed_line();
    return line.size() == 2 && is_among(line[0], in_octave() ? "%#" : "%") && line[1] == brace;
  }

  void skip_line() {
    const std::size_t end = rest_.find('\n');
    rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
    if (end != std::string_view::npos) ++line_;
  }

  void skip_comment_lines(bool only_blocks = false) {
    for (int open_blocks = 0; !rest_.empty(); skip_line()) {
      const std::string_view line = trimmed_line();
      if (is_block_mark('{')) {
        ++open_blocks;
      } else if (open_blocks > 0) {
        if (is_block_mark('}')) --open_blocks;
      } else if (only_blocks || line.empty() || !is_among(line.front(), "%#")) {
        return;
      }
    }
  }

  // Octave 7 still takes a backslash at the end of a line.
  bool sees_continuation() const {
    if (peek() != '\\') return rest_.starts_with("...");
    return is_among(peek(std::min(rest_.find_first_not_of(blanks, 1), rest_.size())), "\n%#");
  }

  // In MATLAB, a line with only a comment ends a continued statement.
  bool skip_space() {
    const std::size_t before = rest_.size();
    while (is_among(peek(), blanks) || sees_continuation()) {
      if (is_among(peek(), blanks)) {
        rest_.remove_prefix(1);
        continue;
      }
      skip_line();
      skip_comment_lines(!in_octave());
    }
    return rest_.size() != before;
  }

  // [a -b] has two elements, and [a - b] one.
  bool starts_element() const {
    if (is_among(peek(), "+-")) return !is_among(peek(1), " \t\n=");
    if (is_among(peek(), "~!")) return peek(1) != '=';
    return is_letter(peek()) || starts_number() || is_among(peek(), "'\"([{@");
  }

  // After a statement's first word: `hold on` and `format -x` are commands, `a = 1` and `a - b` are not.
  bool continues_as_command() const {
    const std::size_t start = std::min(rest_.find_first_not_of(blanks), rest_.size());
    const char first = peek(start);
    if (start == 0) return false;
    if (is_letter(first) || is_digit(first) || is_among(first, "'\"")) return true;
    return is_among(first, "-/") &&
           (is_letter(peek(start + 1)) || (peek(start + 1) == '-' && is_letter(peek(start + 2))));
  }

  void skip_command() {
    for (char quote = 0; peek() != '\n' && (quote != 0 || !is_among(peek(), ",;%#"));
         rest_.remove_prefix(1)) {
      if (quote == 0 ? is_among(peek(), "'\"") : peek() == quote) quote = quote == 0 ? peek() : '\0';
    }
  }

  void read_word() {
    std::size_t length = 0;
    while (is_letter(peek(length)) || is_digit(peek(length))) ++length;
    const std::string_view word = rest_.substr(0, length);
    rest_.remove_prefix(length);
    const bool is_outermost = brackets_.empty() && !follows(".");
    if (is_outermost && std::ranges::count(keywords, word) > 0) return add(TokenKind::keyword, word);
    if (!is_outermost || !(tokens_.empty() || follows(";") || follows(",")) || !continues_as_command())
      return add(TokenKind::name, word);
    add(TokenKind::command, word);
    skip_command();
  }

  void read_symbol(bool spaced) {
    const auto* found = std::ranges::find_if(symbols, [&](auto symbol) { return rest_.starts_with(symbol); });
    if (found == std::end(symbols))
      throw SyntaxError(line_,
                        fmt::format("a stray character of code {}", static_cast<unsigned char>(peek())));
    std::string_view symbol = *found;
    // a--b is no decrement, but `if (a) --b` may be. MATLAB has none.
    const bool joins_values = follows_value_ && !spaced && !follows(")") &&
                              (is_letter(peek(2)) || is_digit(peek(2)) || is_among(peek(2), "(."));
    if ((symbol == "++" || symbol == "--") && (joins_values || !in_octave())) symbol.remove_suffix(1);
    rest_.remove_prefix(symbol.size());
    for (const auto& [octave, matlab] : spellings) symbol = symbol == octave ? matlab : symbol;

    bool ends_value = symbol.ends_with('\'');
    // Spaces separate nothing in the braces of c{k -1}.
    if (is_among(symbol.front(), "([{"))
      brackets_ += symbol == "(" && follows("@")     ? '@'
                   : symbol == "{" && follows_value_ ? '('
                                                     : symbol.front();
    if (is_among(symbol.front(), ")]}")) {
      if (brackets_.empty()) throw SyntaxError(line_, fmt::format("a '{}' that closes nothing", symbol));
      ends_value = brackets_.back() != '@';
      brackets_.pop_back();
    }
    add(TokenKind::symbol, symbol);
    follows_value_ = ends_value;
  }

  void read_token(bool spaced) {
    const std::string_view start = rest_;
    const auto taken = [&] { return start.substr(0, start.size() - rest_.size()); };
    if (is_letter(peek())) return read_word();
    if (starts_number()) {
      const Scalar value = take_number(rest_, line_);
      return add(TokenKind::number, taken(), value);
    }
    if (peek() != '"' && (peek() != '\'' || follows_value_)) return read_symbol(spaced);
    const bool has_double_quotes = peek() == '"';
    const std::string text = take_text(rest_, line_);
    const bool is_string = has_double_quotes && (!in_octave() || text.find('\\') != std::string::npos);
    add(is_string ? TokenKind::string : TokenKind::text, text);
    line_ += static_cast<int>(std::ranges::count(taken(), '\n'));
  }

  const std::string text_;
  std::string_view rest_;
  int line_ = 1;
  std::string brackets_;  // those that are open; '@' is an anonymous function's parenthesis
  bool follows_value_ = false;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  if (source.size() > max_source_bytes)
    throw SyntaxError(1, fmt::format("a source of more than {} bytes", max_source_bytes));
  return Lexer(source).run();
}

}  // namespace gpulab::translate
