#include "translate/syntax/expression_parser.hpp"

#include <algorithm>

#include "core/dialect.hpp"
#include "translate/limits.hpp"

namespace gpulab::translate {
namespace {

using Kind = Expression::Kind;

struct Operator {
  std::string_view symbol;
  std::string_view function;
  int level;  // a higher one binds tighter
};

constexpr int range_level = 5;
constexpr int prefix_level = 8;

constexpr Operator operators[] = {
    {"||", "||", 0},      {"&&", "&&", 1},       {"|", "or", 2},        {"&", "and", 3},
    {"==", "eq", 4},      {"~=", "ne", 4},       {"<", "lt", 4},        {"<=", "le", 4},
    {">", "gt", 4},       {">=", "ge", 4},       {"+", "plus", 6},      {"-", "minus", 6},
    {"*", "mtimes", 7},   {"/", "mrdivide", 7},  {"\\", "mldivide", 7}, {".*", "times", 7},
    {"./", "rdivide", 7}, {".\\", "ldivide", 7}, {"^", "mpower", 9},    {".^", "power", 9}};

const Operator* operator_for(std::string_view symbol) {
  const auto* found = std::ranges::find(operators, symbol, &Operator::symbol);
  return found == std::end(operators) ? nullptr : found;
}

template <class... Parts>
std::vector<Expression> parts_of(Parts... parts) {
  std::vector<Expression> all;
  (all.push_back(std::move(parts)), ...);
  return all;
}

}  // namespace

std::string_view ExpressionParser::function_of(std::string_view symbol) {
  const Operator* found = operator_for(symbol);
  return found == nullptr ? "" : found->function;
}

void ExpressionParser::reject(std::string_view wanted) const {
  const Token& token = peek();
  const std::string found = token.kind == TokenKind::finish ? "the end of the source"
                            : sees(";")                     ? "the end of a statement"
                                                            : fmt::format("'{}'", token.text);
  throw SyntaxError(token.line, fmt::format("{} where {} should be", found, wanted));
}

bool ExpressionParser::sees(std::string_view text, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == TokenKind::symbol || token.kind == TokenKind::keyword) && token.text == text;
}

const Token& ExpressionParser::take() {
  const Token& token = peek();
  ++next_;
  return token;
}

bool ExpressionParser::accept(std::string_view text) {
  if (!sees(text)) return false;
  take();
  return true;
}

void ExpressionParser::expect(std::string_view text) {
  if (!accept(text)) reject(fmt::format("'{}'", text));
}

std::string ExpressionParser::take_name() {
  if (peek().kind != TokenKind::name) reject("a name");
  return take().text;
}

std::string_view ExpressionParser::updating_function(std::size_t ahead) const {
  const std::string_view symbol = peek(ahead).text;
  if (peek(ahead).kind != TokenKind::symbol || !symbol.ends_with('=') || operator_for(symbol) != nullptr)
    return {};
  return function_of(symbol.substr(0, symbol.size() - 1));
}

void ExpressionParser::check_nesting(int depth) const {
  if (depth > max_nesting)
    throw SyntaxError(peek().line, fmt::format("nesting more than {} deep", max_nesting));
}

Expression ExpressionParser::make(Kind kind, int line, std::string_view text,
                                  std::vector<Expression> parts) const {
  Expression made{kind, line, std::string(text), std::move(parts)};
  for (const Expression& part : made.parts) made.height = std::max(made.height, part.height + 1);
  check_nesting(made.height);
  return made;
}

Expression ExpressionParser::combine(std::string_view function, Expression left, Expression right) const {
  const Kind kind = function == "&&"   ? Kind::logical_and
                    : function == "||" ? Kind::logical_or
                                       : Kind::operation;
  const int line = right.line;
  return make(kind, line, function, parts_of(std::move(left), std::move(right)));
}

Expression ExpressionParser::assignment_within() {
  Expression left = binary();
  if (!sees("=") && updating_function().empty()) return left;
  take();
  expression();
  return unsupported(left.line, "an assignment inside an expression");
}

// Precedence climbing: reads operators of this level or a higher one.
Expression ExpressionParser::binary(int level) {
  Expression left = level <= range_level ? range() : prefixed(false);
  while (peek().kind == TokenKind::symbol) {
    const Operator* next = operator_for(peek().text);
    if (next == nullptr || next->level < level || next->level >= prefix_level) break;
    take();
    left = combine(next->function, std::move(left), binary(next->level + 1));
  }
  return left;
}

Expression ExpressionParser::range() {
  Expression first = binary(range_level + 1);
  while (accept(":")) {
    const int line = first.line;
    Expression step{Kind::number, line, "1", {}, Scalar::of(ElementType::float64, 1)};
    Expression last = binary(range_level + 1);
    if (accept(":")) step = std::exchange(last, binary(range_level + 1));
    first = make(Kind::range, line, "", parts_of(std::move(first), std::move(step), std::move(last)));
  }
  return first;
}

// -a^b is -(a^b), and a^-b^c is (a^-b)^c.
Expression ExpressionParser::prefixed(bool is_exponent) {
  const bool counts = sees("++") || sees("--");
  const std::string_view function = sees("-") ? "uminus" : sees("+") ? "uplus" : sees("~") ? "not" : "";
  if (!counts && function.empty()) return postfixed(is_exponent);
  const int line = take().line;
  Expression operand = nested([&] { return prefixed(is_exponent); });
  return counts ? unsupported(line, "++ or -- inside an expression")
                : make(Kind::operation, line, function, parts_of(std::move(operand)));
}

Expression ExpressionParser::postfixed(bool is_exponent) {
  Expression value = primary();
  for (;;) {
    const int line = peek().line;
    if (accept("(")) {
      value = indexed(std::move(value), ")");
    } else if (accept("{")) {
      value = indexed(std::move(value), "}");
    } else if (sees(".") && sees("(", 1)) {
      take();
      take();
      value = make(Kind::named_field, line, "", parts_of(std::move(value), expression()));
      expect(")");
    } else if (accept(".")) {
      value = make(Kind::field, line, take_name(), parts_of(std::move(value)));
    } else if (accept("++") || accept("--")) {
      value = unsupported(line, "++ or -- inside an expression");
      if (peek().kind == TokenKind::name || peek().kind == TokenKind::number) primary();
    } else if (!is_exponent && (sees("'") || sees(".'"))) {
      value = make(Kind::operation, line, take().text == "'" ? "ctranspose" : "transpose",
                   parts_of(std::move(value)));
    } else if (!is_exponent && (sees("^") || sees(".^"))) {
      const std::string_view function = function_of(take().text);
      const bool has_sign = sees("-") || sees("+") || sees("~");
      value = combine(function, std::move(value), prefixed(true));
      // MATLAB's manual says that these do not group from the left, but not clearly how they do.
      if (has_sign && !in_octave() && (sees("^") || sees(".^")))
        value = unsupported(line, "a^-b^c without parentheses");
    } else {
      return value;
    }
  }
}

Expression ExpressionParser::indexed(Expression base, std::string_view closing) {
  const int line = base.line;
  std::vector<Expression> parts = parts_of(std::move(base));
  while (!accept(closing)) {
    if (parts.size() > 1) expect(",");
    const bool is_colon = sees(":") && (sees(",", 1) || sees(closing, 1));
    parts.push_back(is_colon ? Expression{Kind::colon, take().line} : expression());
  }
  return make(closing == ")" ? Kind::index : Kind::contents, line, "", std::move(parts));
}

Expression ExpressionParser::primary() {
  const Token& token = peek();
  if (token.kind == TokenKind::number) return {Kind::number, token.line, take().text, {}, token.value};
  if (token.kind == TokenKind::text) return {Kind::text, token.line, take().text};
  if (token.kind == TokenKind::string) return {Kind::string, token.line, take().text};
  if (token.kind == TokenKind::name) {
    if (mentions_ != nullptr) mentions_->insert(token.text);
    return {Kind::name, token.line, take().text};
  }
  if (sees("[") || sees("{")) return list(sees("[") ? "]" : "}");
  if (sees("@")) return handle();
  if (accept("?")) return unsupported(token.line, "the metaclass of " + take_name());
  if (!accept("(")) reject("an expression");
  Expression inner = expression();
  expect(")");
  return inner;
}

Expression ExpressionParser::list(std::string_view closing) {
  const int line = take().line;
  std::vector<Expression> rows;
  std::vector<Expression> elements;
  bool has_rows = false;
  bool row_ended = false;
  while (!accept(closing)) {
    if (sees(",") || sees(";")) {
      row_ended |= take().text == ";" && !elements.empty();
      continue;
    }
    has_rows |= row_ended;
    if (std::exchange(row_ended, false) && closing == "]")
      rows.push_back(make(Kind::row, line, "", std::exchange(elements, {})));
    const bool is_dropped = sees("~") && (sees(",", 1) || sees(closing, 1));
    elements.push_back(is_dropped ? Expression{Kind::name, line, take().text} : expression());
    if (!sees(",") && !sees(";") && !sees(closing)) reject(fmt::format("',' or '{}'", closing));
  }
  if (closing == "}") return make(Kind::cells, line, has_rows ? "rows" : "", std::move(elements));
  rows.push_back(make(Kind::row, line, "", std::move(elements)));
  return has_rows ? make(Kind::rows, line, "", std::move(rows)) : std::move(rows.front());
}

void ExpressionParser::read_parameters(FunctionSyntax& function) {
  while (!accept(")")) {
    if (!function.parameters.empty()) expect(",");
    const std::string& name = function.parameters.emplace_back(accept("~") ? "~" : take_name());
    function.variables.insert(name);
    if (accept("=")) {
      const int line = expression().line;
      function.body.push_back(
          {Statement::Kind::assignment, line, {}, unsupported(line, "a parameter's default value")});
    }
  }
}

Expression ExpressionParser::handle() {
  const std::size_t first = next_;
  const int line = take().line;
  if (!accept("(")) {
    std::string name = take_name();
    while (accept(".")) name += '.' + take_name();
    return {Kind::handle, line, name};
  }
  const auto function = std::make_shared<FunctionSyntax>();
  function->line = line;
  read_parameters(*function);
  Names* const outer = std::exchange(mentions_, &function->mentions);
  Expression body = expression();
  mentions_ = outer;
  if (outer != nullptr) outer->insert(function->mentions.begin(), function->mentions.end());
  const int height = body.height + 1;
  check_nesting(height);
  function->body.push_back({Statement::Kind::assignment, line, {}, std::move(body)});
  std::string text = "@";
  for (const Token& token : tokens_.subspan(first + 1, next_ - first - 1)) text += token.spelling;
  return {Kind::lambda, line, std::move(text), {}, {}, function, height};
}

}  // namespace gpulab::translate
