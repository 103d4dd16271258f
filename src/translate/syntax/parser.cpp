#include "translate/syntax/parser.hpp"

#include <algorithm>

#include "translate/syntax/expression_parser.hpp"

namespace gpulab::translate {
namespace {

using StatementKind = Statement::Kind;
using Functions = std::vector<std::unique_ptr<FunctionSyntax>>;

class Parser : public ExpressionParser {
 public:
  // Either every function of a file has its `end`, and may hold others, or none has.
  Parser(std::span<const Token> tokens, bool functions_end)
      : ExpressionParser(tokens), functions_end_(functions_end) {}

  Functions file() {
    FunctionSyntax script;
    read_contents(script, true);
    if (peek().kind != TokenKind::finish) reject("a statement");
    for (const auto& function : script.nested) function->parent = nullptr;
    return std::move(script.nested);
  }

 private:
  static Statement refusal(int line, std::string what) {
    return {StatementKind::assignment, line, {}, unsupported(line, std::move(what))};
  }

  bool sees_separator(std::size_t ahead = 0) const { return sees(";", ahead) || sees(",", ahead); }
  bool ends_statement(std::size_t ahead = 0) const {
    return sees_separator(ahead) || peek(ahead).kind == TokenKind::keyword ||
           peek(ahead).kind == TokenKind::finish;
  }

  void skip_separators() {
    while (sees_separator()) take();
  }

  void close(std::string_view octave_spelling) {
    if (!accept(octave_spelling)) expect("end");
  }

  bool ends_block() const {
    constexpr std::string_view followers[] = {"case",     "catch",     "else",  "elseif",
                                              "function", "otherwise", "until", "unwind_protect_cleanup"};
    const Token& token = peek();
    return token.kind == TokenKind::finish ||
           (token.kind == TokenKind::keyword &&
            (token.text.starts_with("end") || std::ranges::count(followers, token.text) > 0));
  }

  void read_statements(Block& statements) {
    for (skip_separators(); !ends_block(); skip_separators())
      statements.push_back(nested([&] { return statement(); }));
  }

  Block block() {
    Block statements;
    read_statements(statements);
    return statements;
  }

  void read_contents(FunctionSyntax& function, bool holds_functions) {
    for (;;) {
      function_ = &function;
      mentions_ = &function.mentions;
      read_statements(function.body);
      if (!holds_functions || !sees("function")) return;
      function.nested.push_back(nested([&] { return definition(); }));
      function.nested.back()->parent = &function;
    }
  }

  std::unique_ptr<FunctionSyntax> definition() {
    auto function = std::make_unique<FunctionSyntax>();
    function->line = take().line;
    if (accept("[")) {
      while (!accept("]")) {
        if (!accept(",")) function->outputs.push_back(take_name());
      }
      expect("=");
    } else if (sees("=", 1)) {
      function->outputs.push_back(take_name());
      take();
    }
    function->name = take_name();
    while (accept(".")) function->name += '.' + take_name();
    if (accept("(")) read_parameters(*function);
    function->variables.insert(function->outputs.begin(), function->outputs.end());
    skip_argument_blocks(*function);
    read_contents(*function, functions_end_);
    if (functions_end_) close("endfunction");
    function->mentions.insert(function->variables.begin(), function->variables.end());
    return function;
  }

  void skip_argument_blocks(FunctionSyntax& function) {
    const auto sees_name = [&](std::string_view name) {
      return peek().kind == TokenKind::name && peek().text == name;
    };
    for (skip_separators(); sees_name("arguments") && (sees_separator(1) || sees("(", 1));
         skip_separators()) {
      function.body.push_back(refusal(peek().line, "an arguments block"));
      while (!sees("end") && !sees_name("endarguments") && peek().kind != TokenKind::finish) take();
      take();
    }
  }

  Statement statement() {
    const int line = peek().line;
    if (peek().kind == TokenKind::command) return refusal(line, fmt::format("the command '{}'", take().text));
    if (peek().kind != TokenKind::keyword) {
      Statement simple = assignment();
      if (!ends_statement()) reject("the end of the statement");
      simple.is_shown = !peek().spelling.ends_with(';');
      return simple;
    }
    const std::string& keyword = take().text;
    if (keyword == "if") return if_block(line);
    if (keyword == "switch") return switch_block(line);
    if (keyword == "for" || keyword == "parfor") return for_loop(line, keyword);
    if (keyword == "while") {
      Statement loop{StatementKind::while_loop, line, {}, expression(), {}, block()};
      close("endwhile");
      return loop;
    }
    if (keyword == "do") {
      Block body = block();
      expect("until");
      return {StatementKind::until_loop, line, {}, expression(), {}, std::move(body)};
    }
    if (keyword == "break") return {StatementKind::break_loop, line};
    if (keyword == "continue") return {StatementKind::continue_loop, line};
    if (keyword == "return") return {StatementKind::return_statement, line};
    if (keyword == "classdef") throw SyntaxError(line, "a classdef file");
    skip_construct(keyword);
    return refusal(line, fmt::format("'{}'", keyword));
  }

  void skip_construct(const std::string& keyword) {
    if (keyword == "global" || keyword == "persistent") {
      while (!ends_statement()) expression();
      return;
    }
    if (keyword == "spmd" && sees("(")) {
      while (!ends_statement() || sees(",")) take();
    }
    block();
    if (accept(keyword == "try" ? "catch" : "unwind_protect_cleanup")) {
      if (peek().kind == TokenKind::name && peek(1).kind == TokenKind::name) take();
      block();
    }
    close(keyword == "try" ? "end_try_catch" : keyword == "spmd" ? "endspmd" : "end_unwind_protect");
  }

  Statement assign(const Expression& target, Expression value) {
    Statement made{StatementKind::assignment, target.line, {}, std::move(value)};
    for (const Expression& part :
         target.kind == Expression::Kind::row ? std::span(target.parts) : std::span(&target, 1)) {
      const Expression* root = &part;
      while (root->picks_part()) root = &root->parts[0];
      if (root->kind != Expression::Kind::name) return refusal(part.line, "an assignment to an expression");
      function_->variables.insert(root->text);
      made.assigned_names.push_back(root->text);
      made.targets.push_back(part);
    }
    return made;
  }

  Statement assignment() {
    const int line = peek().line;
    const auto counts = [&](std::size_t ahead) { return sees("++", ahead) || sees("--", ahead); };
    const std::size_t name = counts(0) ? 1 : 0;
    if (counts(1 - name) && peek(name).kind == TokenKind::name && ends_statement(2)) {
      const Expression target{Expression::Kind::name, line, peek(name).text};
      const std::string_view function = sees("++", 1 - name) ? "plus" : "minus";
      take();
      take();
      return assign(target,
                    combine(function, target,
                            {Expression::Kind::number, line, "1", {}, Scalar::of(ElementType::float64, 1)}));
    }
    Expression first = binary();
    const std::string_view update = updating_function();
    if (!sees("=") && update.empty()) return {StatementKind::assignment, line, {}, std::move(first)};
    take();
    return assign(first, update.empty() ? expression() : combine(update, first, expression()));
  }

  Clause tested_clause() {
    Clause clause;
    clause.test.push_back(expression());
    clause.body = block();
    return clause;
  }

  Statement if_block(int line) {
    Statement made{StatementKind::if_block, line};
    do {
      made.clauses.push_back(tested_clause());
    } while (accept("elseif"));
    if (accept("else")) made.clauses.push_back({{}, block()});
    close("endif");
    return made;
  }

  Statement switch_block(int line) {
    Statement made{StatementKind::switch_block, line, {}, expression()};
    skip_separators();
    while (accept("case")) made.clauses.push_back(tested_clause());
    if (accept("otherwise")) made.clauses.push_back({{}, block()});
    close("endswitch");
    return made;
  }

  Statement for_loop(int line, const std::string& keyword) {
    const bool is_bracketed = accept("(");
    const Expression target = binary();
    expect("=");
    Statement loop = assign(target, expression());
    if (is_bracketed && accept(",")) expression();
    if (is_bracketed) expect(")");
    loop.body = block();
    close("end" + keyword);
    if (target.kind != Expression::Kind::name)
      return refusal(line, "a loop whose variable is not a plain name");
    loop.kind = StatementKind::for_loop;
    return loop;
  }

  bool functions_end_;
  FunctionSyntax* function_ = nullptr;
};

}  // namespace

Functions parse_functions(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source);
  const auto is_any = [&](auto... words) {
    return std::ranges::count_if(tokens, [&](const Token& token) {
      return token.kind == TokenKind::keyword && ((token.text == words) || ...);
    });
  };
  // Counting keywords tells the two kinds of file apart, except that `arguments` is not one.
  const bool has_spare_ends =
      is_any("end", "endfunction", "endif", "endswitch", "endfor", "endparfor", "endwhile", "end_try_catch",
             "end_unwind_protect",
             "endspmd") > is_any("if", "switch", "for", "parfor", "while", "try", "unwind_protect", "spmd");
  try {
    return Parser(tokens, has_spare_ends).file();
  } catch (const SyntaxError& problem) {
    if (!has_spare_ends) throw;
    try {
      return Parser(tokens, false).file();
    } catch (const SyntaxError&) {
      throw problem;
    }
  }
}

std::shared_ptr<const FunctionSyntax> parse_anonymous_function(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source);
  ExpressionParser parser(tokens);
  const Expression whole = parser.expression();
  if (parser.peek().kind != TokenKind::finish) parser.reject("the end of the function");
  if (whole.kind != Expression::Kind::lambda) throw SyntaxError(1, "text that is not an anonymous function");
  return whole.function;
}

}  // namespace gpulab::translate
