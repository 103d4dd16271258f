#include "toolchain/cuda_source/macros.hpp"

#include <algorithm>
#include <utility>

#include "toolchain/cuda_source/limits.hpp"

namespace gpulab::source {
namespace {

// Tokens that are still to be read are kept in reverse.
Token take(Tokens& pending) {
  Token token = std::move(pending.back());
  pending.pop_back();
  return token;
}

// From the opening parenthesis to its partner.
std::vector<Tokens> take_arguments(Tokens& pending, std::size_t count, bool is_variadic) {
  take(pending);
  std::vector<Tokens> arguments(1);
  for (int depth = 0; !pending.empty();) {
    Token token = take(pending);
    if (token.text == "(") ++depth;
    if (token.text == ")" && depth-- == 0) break;
    if (token.text == "," && depth == 0 && !(is_variadic && arguments.size() == count)) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(std::move(token));
    }
  }
  arguments.resize(count);
  return arguments;
}

}  // namespace

void Macros::define(std::span<const Token> line) {
  if (line.empty()) return;
  Macro macro;
  std::size_t at = 1;
  macro.is_function = line.size() > 1 && line[1].text == "(" && !line[1].follows_space;
  if (macro.is_function) {
    for (at = 2; at < line.size() && line[at].text != ")"; ++at) {
      if (line[at].text == "...") {
        macro.is_variadic = true;
        if (line[at - 1].text == "(" || line[at - 1].text == ",")
          macro.parameters.emplace_back("__VA_ARGS__");
      } else if (line[at].text != ",") {
        macro.parameters.push_back(line[at].text);
      }
    }
    require_within(macro.parameters.size(), max_parameters, "parameters to one macro");
    at = std::min(at + 1, line.size());
  }
  macro.body.assign(line.begin() + static_cast<std::ptrdiff_t>(at), line.end());
  macros_[line[0].text] = std::move(macro);
}

void Macros::count(const Token& token) {
  bytes_made_ += token.text.size() + 1;
  require_within(bytes_made_, max_expansion_bytes, "bytes made by macros");
}

Tokens Macros::substitute(const Macro& macro, const std::vector<Tokens>& arguments, std::size_t depth) {
  const Tokens& body = macro.body;
  const auto is = [&](std::size_t at, std::string_view text) {
    return at < body.size() && body[at].text == text;
  };
  Tokens result;
  bool has_left_side = false;  // of a ##
  for (std::size_t at = 0; at < body.size(); ++at) {
    count(body[at]);
    if (is(at, "##") || is(at, "#")) continue;
    const auto parameter = std::ranges::find(macro.parameters, body[at].text);
    const bool is_pasted = is(at - 1, "##");
    Tokens piece = parameter == macro.parameters.end() ? Tokens{body[at]}
                                                       : arguments[parameter - macro.parameters.begin()];
    for (const Token& token : piece) count(token);
    if (is(at - 1, "#")) {
      if (!piece.empty()) piece[0].follows_space = false;
      piece = {{'"' + spell(piece) + '"'}};  // only an #include reads it, so nothing is escaped
    } else if (parameter != macro.parameters.end() && !is_pasted && !is(at + 1, "##")) {
      piece = expand(std::move(piece), depth + 1);
    }
    auto first = piece.begin();
    if (is_pasted && has_left_side && result.back().text == ",") {
      if (piece.empty()) result.pop_back();  // GCC's , ## __VA_ARGS__
      has_left_side = false;
    } else if (is_pasted && has_left_side && !piece.empty()) {
      result.back() = {result.back().text + first++->text, result.back().follows_space};
      count(result.back());
    } else if (!piece.empty()) {
      first->follows_space = body[at].follows_space;
    }
    has_left_side = !piece.empty() || (is_pasted && has_left_side);
    result.insert(result.end(), first, piece.end());
  }
  return result;
}

Tokens Macros::expand(Tokens pending, std::size_t depth) {
  require_within(depth, max_nesting, "macro calls inside one another");
  std::ranges::reverse(pending);
  // A macro is expanding until all that it gave has been read, when so many tokens are left.
  std::vector<std::pair<Macro*, std::size_t>> expanding;
  const auto end_expansions = [&](std::size_t left) {
    for (; !expanding.empty() && expanding.back().second >= left; expanding.pop_back())
      expanding.back().first->is_expanding = false;
  };
  Tokens output;
  for (; !pending.empty(); end_expansions(pending.size())) {
    Token token = take(pending);
    const auto found = macros_.find(token.text);
    token.is_frozen |= found != macros_.end() && found->second.is_expanding;
    if (found == macros_.end() || token.is_frozen ||
        (found->second.is_function && (pending.empty() || pending.back().text != "("))) {
      output.push_back(std::move(token));
      continue;
    }
    Macro& macro = found->second;
    const auto arguments = macro.is_function
                               ? take_arguments(pending, macro.parameters.size(), macro.is_variadic)
                               : std::vector<Tokens>();
    end_expansions(pending.size() + 1);
    Tokens replacement = substitute(macro, arguments, depth);
    if (!replacement.empty()) replacement.front().follows_space = token.follows_space;
    require_within(expanding.size() + 1, max_nesting, "macros inside one another");
    expanding.emplace_back(&macro, pending.size());
    macro.is_expanding = true;
    pending.insert(pending.end(), replacement.rbegin(), replacement.rend());
  }
  return output;
}

}  // namespace gpulab::source
