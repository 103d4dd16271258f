#include "kernels/indexing/outline.hpp"

#include <cstdlib>

namespace gpulab::source {

std::optional<double> literal_at(const Source& source, At at) {
  const std::string text(source[at]);
  if (text.empty() || text[0] < '0' || text[0] > '9' || source[at + 1] == ".") return std::nullopt;
  char* rest = nullptr;
  const auto value = static_cast<double>(std::strtoull(text.c_str(), &rest, 0));
  return std::string_view(rest).find_first_not_of("uUlL") == std::string_view::npos ? std::optional(value)
                                                                                    : std::nullopt;
}

Outline::Outline(const Source& source) {
  At statement = 0;
  bool is_fixed = false;
  for (At at = 0; at < source.size(); ++at) {
    is_fixed |= source.is_any(at, {"const", "constexpr"});
    if (is_fixed && source[at] == "=" && source.is_word(at - 1) && source.is_any(at + 2, {";", ","})) {
      const std::optional<double> value = literal_at(source, at + 1);
      std::optional<double>& known = constants.try_emplace(source[at - 1], value).first->second;
      if (known != value) known.reset();
    }
    if (source[at] == "{") {
      const Span body = {at + 1, source.partner(at)};
      const At open = source.find({statement, at}, {"("});
      At tag = 0;
      for (At word = statement; word < open; word = source.after(word)) {
        if (source.is_any(word, {"struct", "class"})) tag = word + 1;
      }
      if (source[open] != "(" && tag > 0) structs.emplace(source[tag], body);
      const bool is_function = source[open] == "(" && source.is_word(open - 1) &&
                               !source.is_any(open - 1, {"if", "for", "while", "switch", "constexpr"});
      if (is_function) functions[source[open - 1]].push_back({{open + 1, source.partner(open)}, body});
    }
    if (source.is_any(at, {"{", "}", ";"})) {
      statement = at + 1;
      is_fixed = false;
    }
  }
}

}  // namespace gpulab::source
