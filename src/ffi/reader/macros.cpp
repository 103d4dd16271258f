#include "ffi/reader/macros.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "core/error.hpp"
#include "ffi/reader/macro_order.hpp"

namespace gpulab::ffi {
namespace {

using Tokens = std::span<const std::string>;

constexpr std::string_view probe_prefix = "gpulab_probe_";

// Null if the parentheses do not pair up, or it holds what no expression can.
std::optional<std::vector<Tokens>> split_at_commas(Tokens tokens) {
  std::vector<Tokens> pieces;
  int depth = 0;
  auto start = tokens.begin();
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    depth += *token == "(" || *token == "[" ? 1 : *token == ")" || *token == "]" ? -1 : 0;
    if (depth < 0 || *token == "{" || *token == "}" || *token == ";" || *token == "_Pragma") return {};
    if (depth > 0 || *token != ",") continue;
    pieces.emplace_back(start, token);
    start = token + 1;
  }
  if (depth != 0) return {};
  if (!tokens.empty()) pieces.emplace_back(start, tokens.end());
  return pieces;
}

Tokens without_parentheses(Tokens tokens) {
  while (tokens.size() > 2 && tokens.front() == "(" && tokens.back() == ")" &&
         split_at_commas(tokens.subspan(1, tokens.size() - 2))) {
    tokens = tokens.subspan(1, tokens.size() - 2);
  }
  return tokens;
}

std::string joined(Tokens tokens) {
  std::string text;
  for (const std::string& token : tokens) text += (text.empty() ? "" : " ") + token;
  return text;
}

bool is_name(Tokens tokens) {
  return tokens.size() == 1 &&
         (std::isalpha(static_cast<unsigned char>(tokens[0][0])) || tokens[0][0] == '_');
}

std::optional<Constant> value_of(CXCursor variable) {
  CXEvalResult result = clang().clang_Cursor_Evaluate(variable);
  if (result == nullptr) return {};
  std::optional<Constant> value;
  const CXEvalResultKind kind = clang().clang_EvalResult_getKind(result);
  if (kind == CXEval_Int && clang().clang_EvalResult_isUnsignedInt(result) != 0) {
    value = std::uint64_t{clang().clang_EvalResult_getAsUnsigned(result)};
  } else if (kind == CXEval_Int) {
    value = std::int64_t{clang().clang_EvalResult_getAsLongLong(result)};
  } else if (kind == CXEval_Float) {
    value = clang().clang_EvalResult_getAsDouble(result);
  } else if (kind == CXEval_StrLiteral) {
    const std::string text = clang().clang_EvalResult_getAsStr(result);
    if (!contains(text, probe_prefix)) value = text;
  }
  clang().clang_EvalResult_dispose(result);
  return value;
}

// Asks the compiler for the values of expressions, by making each the value of a variable.
class Probes {
 public:
  explicit Probes(const std::string& source) : source_(source) {}

  // A macro that was undefined again has no value.
  std::size_t add(const std::string& macro, const std::string& expression) {
    source_ += fmt::format("#ifdef {}\nstatic const __auto_type {}{} = {};\n#endif\n", macro, probe_prefix,
                           values_.size(), expression);
    values_.emplace_back();
    return values_.size() - 1;
  }

  // Later probes take the macro's value from this one, and do not expand it again.
  void replace(const std::string& macro, std::size_t probe) {
    source_ +=
        fmt::format("#ifdef {0}\n#undef {0}\n#define {0} {1}{2}\n#endif\n", macro, probe_prefix, probe);
  }

  void evaluate(const std::vector<std::string>& arguments) {
    const Unit unit(source_, arguments);
    std::set<unsigned> bad_lines;
    for (const Complaint& error : unit.errors()) bad_lines.insert(error.place.line);
    for (const CXCursor cursor : unit.top_level()) {
      if (cursor.kind != CXCursor_VarDecl) continue;
      const std::string name = name_of(cursor);
      if (name.starts_with(probe_prefix) && !bad_lines.contains(source_line_of(cursor).line))
        values_.at(std::stoul(name.substr(probe_prefix.size()))) = value_of(cursor);
    }
  }

  const std::optional<Constant>& operator[](std::size_t probe) const { return values_[probe]; }

 private:
  std::string source_;
  std::vector<std::optional<Constant>> values_;
};

struct Candidate {
  std::size_t presence = 0;  // a probe that has a value if the macro is still defined
  std::string function;
  std::optional<std::vector<std::optional<std::size_t>>> presets;
};

// `tokens` are "( PARAMETERS ) BODY". The body must pass on each parameter once, and in order.
std::optional<Candidate> forwarding_call(const std::string& macro, Tokens tokens, Probes& probes) {
  const auto close = std::ranges::find(tokens, ")");
  if (close == tokens.end()) return {};
  const auto parameters = split_at_commas({tokens.begin() + 1, close});
  const Tokens body = without_parentheses({close + 1, tokens.end()});
  if (!parameters || body.size() < 3 || !is_name(body.first(1)) || body[1] != "(" || body.back() != ")")
    return {};
  const auto arguments = split_at_commas(body.subspan(2, body.size() - 3));
  if (!arguments || !std::ranges::all_of(*parameters, is_name)) return {};

  const auto is_parameter = [&](const std::string& token) {
    return std::find(tokens.begin(), close, token) != close && is_name({&token, 1});
  };
  std::vector<std::optional<std::size_t>> presets;
  auto next = parameters->begin();
  for (const Tokens argument : *arguments) {
    if (next != parameters->end() && std::ranges::equal(without_parentheses(argument), *next)) {
      presets.emplace_back();
      ++next;
    } else if (std::ranges::any_of(argument, is_parameter)) {
      return {};
    } else {
      presets.emplace_back(probes.add(macro, joined(without_parentheses(argument))));
    }
  }
  if (next != parameters->end()) return {};
  return Candidate{probes.add(macro, "1"), body[0], presets};
}

std::optional<Alias> alias_from(const Candidate& candidate, const Probes& probes) {
  if (!probes[candidate.presence]) return {};
  Alias alias = {candidate.function, {}};
  if (!candidate.presets) return alias;
  alias.presets.emplace();
  for (const auto& probe : *candidate.presets) {
    if (probe && !probes[*probe]) return {};
    alias.presets->push_back(probe ? probes[*probe] : std::nullopt);
  }
  return alias;
}

}  // namespace

Macros read_macros(const Unit& unit, const std::string& source, const std::vector<std::string>& arguments) {
  std::map<std::string, CXCursor> definitions;
  for (const CXCursor cursor : unit.top_level()) {
    if (cursor.kind == CXCursor_MacroDefinition && !source_line_of(cursor).file.empty())
      definitions.insert_or_assign(name_of(cursor), cursor);
  }

  MacroTokens tokens;
  for (const auto& [name, cursor] : definitions) tokens[name] = unit.tokens_of(cursor);

  Probes probes(source);
  std::map<std::string, std::size_t> constants;
  std::map<std::string, Candidate> candidates;
  // A macro that is no expression could derail the probes after it, also through one that uses it.
  const auto is_expression = [](const Words& words) { return !words.empty() && split_at_commas(words); };
  visit_macros(tokens, is_expression, [&](const std::string& name, bool is_deep) {
    if (name.starts_with("__")) return false;
    const Tokens rest = Tokens(tokens.at(name)).subspan(1);
    if (clang().clang_Cursor_isMacroFunctionLike(definitions.at(name)) != 0) {
      if (auto call = forwarding_call(name, rest, probes)) candidates[name] = *call;
      return false;
    }
    if (split_at_commas(rest)->size() != 1) return false;
    const Tokens body = without_parentheses(rest);
    if (is_name(body)) candidates[name] = {probes.add(name, "1"), body[0], {}};
    if (name.starts_with('_')) return false;
    constants[name] = probes.add(name, body[0][0] == '"' ? joined(body) : name);
    const bool is_replaced = is_deep && (is_name(body) || body.size() < rest.size());
    if (is_replaced) probes.replace(name, constants[name]);
    return is_replaced;
  });
  probes.evaluate(arguments);

  Macros macros;
  for (const auto& [name, probe] : constants) {
    if (probes[probe]) macros.constants[name] = *probes[probe];
  }
  for (const auto& [name, candidate] : candidates) {
    if (auto alias = alias_from(candidate, probes)) macros.aliases[name] = *alias;
  }
  return macros;
}

}  // namespace gpulab::ffi
