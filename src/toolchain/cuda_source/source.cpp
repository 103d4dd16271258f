#include "toolchain/cuda_source/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "toolchain/cuda_source/lexer.hpp"

namespace gpulab::source {

// A bracket with no partner stays its own, and the compiler reports it.
Source::Source(std::string_view text) : text_(text) {
  std::vector<At> open;
  Lexer lexer(text);
  for (std::string_view token; !(token = lexer.next()).empty();) {
    if (token[0] == '#') {
      lexer.skip_line();
      continue;
    }
    const At at = partners_.emplace_back(size());
    tokens_.push_back(token);
    if (token[0] == '(' || token[0] == '[' || token[0] == '{') {
      open.push_back(at);
    } else if ((token[0] == ')' || token[0] == ']' || token[0] == '}') && !open.empty()) {
      std::swap(partners_[at], partners_[open.back()]);
      open.pop_back();
    }
  }
}

std::string Source::text(Span span) const {
  if (span.first >= span.end || span.end > size()) return "";
  std::string line(tokens_[span.first].begin(), tokens_[span.end - 1].end());
  std::ranges::replace(line, '\n', ' ');
  return line;
}

bool Source::is_word(At at) const { return is_identifier((*this)[at].substr(0, 1)); }

bool Source::is_any(At at, Choices choices) const {
  return std::ranges::find(choices, (*this)[at]) != choices.end();
}

bool Source::spells(At at, std::string_view mark) const {
  return (*this)[at].size() == 1 && std::string_view(tokens_[at].begin(), text_.end()).starts_with(mark);
}

bool Source::is_attribute(At at) const {
  return (*this)[at + 1] == "(" && is_any(at, {"__attribute__", "__launch_bounds__", "__maxnreg__",
                                               "__cluster_dims__", "__align__", "__declspec", "alignas"});
}

bool Source::is_bracketed_specifier(At at) const {
  return (*this)[at + 1] == "(" && (is_attribute(at) || is_any(at, {"decltype", "__typeof__"}));
}

At Source::find(Span span, Choices wanted) const {
  At at = span.first;
  const auto is_wanted = [&] { return is_any(at, wanted) && !is_bracketed_specifier(at - 1); };
  while (at < span.end && partner(at) >= at && !is_wanted()) at = after(at);
  return std::min(at, span.end);
}

bool Source::has(Span span, Choices wanted) const {
  const At at = find(span, wanted);
  return at < span.end && is_any(at, wanted);
}

std::string Source::current(At at) const {
  const auto edit = edits_.find(at);
  return edit == edits_.end() ? std::string((*this)[at]) : edit->second;
}

void Source::wrap(At at, std::string_view before, std::string_view after) {
  replace(at, fmt::format("{}{}{}", before, current(at), after));
}

std::string Source::edited() const {
  std::string result;
  const char* copied = text_.data();
  for (const auto& [at, text] : edits_) {
    const std::string_view token = tokens_.at(at);
    // Padding keeps the columns in the compiler's messages, where it can.
    result.append(copied, token.data())
        .append(text)
        .append(token.size() - std::min(token.size(), text.size()), ' ');
    copied = token.data() + token.size();
  }
  return result.append(copied, text_.data() + text_.size());
}

}  // namespace gpulab::source
