#include "toolchain/cuda_source/includes.hpp"

#include <algorithm>

#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/macros.hpp"

namespace gpulab::source {

std::vector<std::string> included_names(std::string_view text) {
  std::vector<std::string> names;
  for_each_line(text, [&](const std::string& directive, const Tokens& line) {
    for (const Tokens& operand : header_operands(directive, line)) {
      const std::string written = header_spelling(operand);
      if (!written.empty()) names.push_back(written.substr(1, written.size() - 2));
    }
  });
  return names;
}

std::vector<Tokens> header_operands(std::string_view directive, const Tokens& line) {
  if (directive == "include" || directive == "include_next") return {line};
  std::vector<Tokens> operands;
  for (auto token = line.begin(); !directive.empty() && line.end() - token > 3; ++token) {
    if (!token->text.starts_with("__has_include")) continue;
    const auto first = token + 2;
    token = std::ranges::find(first, line.end() - 1, ")", &Token::text);
    operands.emplace_back(first, token);
  }
  return operands;
}

std::string header_spelling(Tokens tokens) {
  if (tokens.empty()) return "";
  tokens[0].follows_space = false;
  const std::string written = spell(tokens);
  if (written[0] != '"' && written[0] != '<') return "";
  // Compilers overlook whatever follows the name, such as a semicolon.
  const std::size_t close = written.find(written[0] == '<' ? '>' : '"', 1);
  return close == std::string::npos || close == 1 ? "" : written.substr(0, close + 1);
}

void HeaderNames::add_definition(const Tokens& line) {
  if (!line.empty()) definitions_[line[0].text].emplace(spell(line), line);
}

std::set<std::string> HeaderNames::spellings_of(const Tokens& line) {
  std::set<std::string> spellings;
  // A choice is a definition for each macro met so far, or null for none. Pasting can bring up further ones.
  std::vector<std::map<std::string, const Tokens*>> pending(1);
  while (!pending.empty()) {
    require_within(++choices_tried_, max_header_choices, "ways to expand the macros in its #include lines");
    auto choice = std::move(pending.back());
    pending.pop_back();
    Macros macros;
    Tokens met = line;
    for (const auto& [name, definition] : choice) {
      if (definition == nullptr) continue;
      macros.define(*definition);
      met.insert(met.end(), definition->begin(), definition->end());
    }
    const Tokens expanded = macros.expand(line);
    met.insert(met.end(), expanded.begin(), expanded.end());
    const auto open = std::ranges::find_if(met, [&](const Token& token) {
      return definitions_.contains(token.text) && !choice.contains(token.text);
    });
    if (open == met.end()) {
      spellings.insert(header_spelling(expanded));
      continue;
    }
    pending.emplace_back(choice)[open->text] = nullptr;
    for (const auto& [text, definition] : definitions_[open->text])
      pending.emplace_back(choice)[open->text] = &definition;
  }
  return spellings;
}

}  // namespace gpulab::source
