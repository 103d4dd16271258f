// Preprocessed C++ as a list of tokens with paired brackets, and edits that leave every line where it was.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::source {

// A token's position. Any value is safe to read: beyond either end lies the empty token.
using At = std::ptrdiff_t;

struct Span {
  At first;
  At end;
};

class Source {
 public:
  using Choices = std::initializer_list<std::string_view>;

  // Line markers and pragmas give no tokens. `text` must outlive this.
  explicit Source(std::string_view text);

  std::string_view text() const { return text_; }
  std::string text(Span span) const;  // on one line
  At size() const { return std::ssize(tokens_); }
  std::string_view operator[](At at) const {
    return at >= 0 && at < size() ? tokens_[at] : std::string_view();
  }
  bool is_word(At at) const;
  bool is_any(At at, Choices choices) const;

  // Whether an operator such as <=, which has a token for each character, begins at `at`.
  bool spells(At at, std::string_view mark) const;

  // Whether the word at `at` and the brackets after it are an attribute, or are that or a type like
  // decltype(x).
  bool is_attribute(At at) const;
  bool is_bracketed_specifier(At at) const;

  // The other bracket of a (), [] or {} pair; `at` itself for any other token.
  At partner(At at) const { return at >= 0 && at < size() ? partners_[at] : at; }

  // The next token, or the one after the partner of an opening bracket.
  At after(At at) const { return std::max(at, partner(at)) + 1; }

  // The first of `wanted` that is outside any brackets opened on the way. It stops early at a bracket that
  // closes, or at the end. The parenthesis of a bracketed specifier does not count.
  At find(Span span, Choices wanted) const;
  At find(At from, Choices wanted) const { return find({from, std::max(from, size())}, wanted); }
  bool has(Span span, Choices wanted) const;

  // New text holds no line break.
  void replace(At at, std::string text) { edits_[at] = std::move(text); }
  void wrap(At at, std::string_view before, std::string_view after);
  std::string current(At at) const;
  std::string edited() const;

 private:
  std::string_view text_;
  std::vector<std::string_view> tokens_;
  std::vector<At> partners_;
  std::map<At, std::string> edits_;
};

}  // namespace gpulab::source
