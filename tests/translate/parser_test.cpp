#include "translate/syntax/parser.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "array/elementwise.hpp"
#include "builtins/table.hpp"
#include "core/dialect.hpp"
#include "translate/limits.hpp"
#include "translate/translation.hpp"

namespace gpulab::translate {
namespace {

// A tree in prefix form, which has one spelling.
std::string outline(const Expression& expression) {
  using Kind = Expression::Kind;
  if (expression.kind == Kind::number) return fmt::format("{}", expression.value.real());
  if (expression.kind == Kind::name) return expression.text;
  if (expression.kind == Kind::text) return '<' + expression.text + '>';
  std::string text = expression.kind == Kind::index   ? "index"
                     : expression.kind == Kind::row   ? "row"
                     : expression.kind == Kind::range ? "range"
                                                      : expression.text;
  for (const Expression& part : expression.parts) text += ' ' + outline(part);
  return '(' + text + ')';
}

std::string outline(const Block& block) {
  std::string text;
  for (const Statement& statement : block) {
    text += fmt::format("{}:{}", static_cast<int>(statement.kind), fmt::join(statement.assigned_names, ","));
    if (statement.value.line > 0) text += outline(statement.value);
    for (const Clause& clause : statement.clauses)
      text += (clause.test.empty() ? "" : outline(clause.test[0])) + outline(clause.body);
    text += (statement.body.empty() ? "" : outline(statement.body)) + ';';
  }
  return '{' + text + '}';
}

struct Sample {
  std::string source;
  std::string outline;
  int level = 11;  // of its loosest operator
};

// Writes a random program with as few parentheses as it needs, in a random mix of dialects and layouts.
class Writer {
 public:
  explicit Writer(unsigned seed) : random_(seed) {}

  Sample function() {
    const Sample body = block(3);
    return {one_of({"", "\xEF\xBB\xBF", "% it's\n"}) + "function y = f(a, b)" + line_end() + body.source +
                one_of({"", "end", "endfunction\n"}),
            body.outline};
  }

  std::size_t below(std::size_t count) { return random_() % count; }

 private:
  std::string one_of(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string gap() { return one_of({"", " ", " ", "\t", " ... a'b\r\n  ", " ...\n% c\n"}); }
  std::string line_end() {
    return one_of({"\n", "\r\n", ";\n", ", ", "; ", " % end\n", " # \"\r\n", "\n%{\nend\n%}\n"});
  }

  static std::string within(const Sample& part, int level) {
    return part.level < level ? '(' + part.source + ')' : part.source;
  }

  Sample leaf() {
    const Sample leaves[] = {{"a", "a"},
                             {"b_1", "b_1"},
                             {"2", "2"},
                             {"2.5e1", "25"},
                             {".5", "0.5"},
                             {"1D-1", "0.1"},
                             {"0x1F", "31"},
                             {"0b101", "5"},
                             {"1_0", "10"},
                             {"'%'''", "<%'>", 10},
                             {R"("\x41...")", "<A...>", 10}};
    return leaves[below(std::size(leaves))];
  }

  Sample binary(int depth) {
    const Sample operators[] = {{"||", "||", 0},       {"&&", "&&", 1},    {"|", "or", 2},
                                {"&", "and", 3},       {"~=", "ne", 4},    {"!=", "ne", 4},
                                {"<", "lt", 4},        {">=", "ge", 4},    {"+", "plus", 6},
                                {"-", "minus", 6},     {"*", "mtimes", 7}, {"./", "rdivide", 7},
                                {"\\", "mldivide", 7}, {".^", "power", 9}, {"**", "mpower", 9}};
    const Sample& sign = operators[below(std::size(operators))];
    const Sample left = expression(depth - 1);
    const Sample right = expression(depth - 1);
    const std::string space = sign.level == 6 ? " " + gap() : gap();
    return {within(left, sign.level) + space + sign.source + space + within(right, sign.level + 1),
            fmt::format("({} {} {})", sign.outline, left.outline, right.outline), sign.level};
  }

  Sample expression(int depth) {
    const std::size_t kind = depth == 0 ? 0 : below(12);
    if (kind == 0) return leaf();
    if (kind > 5) return binary(depth);
    const Sample first = expression(depth - 1);
    if (kind == 1) return {"-" + within(first, 9), "(uminus " + first.outline + ')', 8};
    if (kind == 2) return {within(first, 11) + "'", "(ctranspose " + first.outline + ')', 9};
    const Sample second = expression(depth - 1);
    const std::string both = first.outline + ' ' + second.outline + ')';
    if (kind == 3) return {"g(" + first.source + ',' + gap() + second.source + ')', "(index g " + both};
    if (kind == 4)
      return {'[' + first.source + one_of({" ", ",", " , ", " ...\n"}) + second.source + ']', "(row " + both};
    return {within(first, 6) + ":1:" + within(second, 6),
            fmt::format("(range {} 1 {})", first.outline, second.outline), 5};
  }

  Sample statement(int depth) {
    const Sample value = expression(3);
    const std::size_t kind = depth == 0 ? below(2) : below(6);
    if (kind == 0) return {"y" + gap() + '=' + gap() + value.source, "0:y" + value.outline};
    if (kind == 1) return {"y += " + value.source, "0:y(plus y " + value.outline + ')'};
    const Sample body = block(depth - 1);
    const std::string rest = value.source + line_end() + body.source;
    if (kind == 2)
      return {"while " + rest + one_of({"end", "endwhile"}), "3:" + value.outline + body.outline};
    if (kind == 3)
      return {"for k = " + rest + one_of({"end", "endfor"}), "5:k" + value.outline + body.outline};
    if (kind == 4)
      return {"switch a" + line_end() + "case " + rest + one_of({"end", "endswitch"}),
              "2:a" + value.outline + body.outline};
    const Sample other = block(depth - 1);
    return {"if " + rest + "else" + line_end() + other.source + one_of({"end", "endif"}),
            "1:" + value.outline + body.outline + other.outline};
  }

  Sample block(int depth) {
    Sample all{"", "{"};
    for (std::size_t left = 1 + below(3); left > 0; --left) {
      const Sample next = statement(depth);
      all.source += next.source + line_end();
      all.outline += next.outline + ';';
    }
    all.outline += '}';
    return all;
  }

  std::mt19937 random_;
};

class Parser : public testing::Test {
  void SetUp() override { set_octave_release(7); }
  void TearDown() override { set_octave_release(0); }
};

TEST_F(Parser, ReadsRandomProgramsAsTheyWereMeant) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    const Sample sample = Writer(seed).function();
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, sample.source));
    ASSERT_EQ(outline(parse_functions(sample.source).at(0)->body), sample.outline);
  }
}

TEST_F(Parser, PlacesTheErrorInADamagedProgram) {
  int refused = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    Writer writer(seed);
    std::string source = writer.function().source;
    source.replace(writer.below(source.size()), writer.below(8), 1, static_cast<char>(writer.below(128)));
    try {
      parse_functions(source);
    } catch (const SyntaxError& problem) {
      ++refused;
      ASSERT_GE(problem.line, 1) << source;
      ASSERT_LE(problem.line, 1 + std::ranges::count(source, '\n') + std::ranges::count(source, '\r'))
          << source;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(Parser, GroupsPowersAndSignsAsTheLanguageDoes) {
  const auto read = [](const std::string& body) {
    return outline(parse_anonymous_function("@() " + body)->body[0].value);
  };
  EXPECT_EQ(read("a^-b^c"), "(mpower (mpower a (uminus b)) c)");
  EXPECT_EQ(read("~a == b"), "(eq (not a) b)");
  EXPECT_EQ(read("a^b'"), "(ctranspose (mpower a b))");
  EXPECT_EQ(read("a--b"), "(minus a (uminus b))");
  EXPECT_EQ(read("1./a"), "(rdivide 1 a)");
}

TEST_F(Parser, KeepsToItsLimits) {
  const auto nested = [](int depth) {
    return "@(x) " + std::string(depth, '(') + 'x' + std::string(depth, ')');
  };
  EXPECT_NO_THROW(parse_anonymous_function(nested(max_nesting - 2)));
  EXPECT_THROW(parse_anonymous_function(nested(100'000)), SyntaxError);
  EXPECT_THROW(parse_anonymous_function("@(x) " + std::string(100'000, '~') + 'x'), SyntaxError);
  EXPECT_THROW(parse_anonymous_function("@(x) x" + std::string(100'000, '\'')), SyntaxError);
  EXPECT_NO_THROW(parse_functions(std::string(max_source_bytes, ' ')));
  EXPECT_THROW(parse_functions(std::string(max_source_bytes + 1, ' ')), SyntaxError);
}

class BuiltIn : public Callable {
 public:
  explicit BuiltIn(std::string_view name) : name_(name) {}
  std::string name() const override { return name_; }
  std::vector<Value> operator()(std::span<const Value>, int) const override { return {}; }

 private:
  std::string name_;
};

TEST(Translator, TakesEveryRowOfTheTable) {
  for (const Row& row : elementwise_rows()) {
    if (function_named(row.name).reach != Reach::method) continue;
    Answers answers = {std::make_shared<const BuiltIn>(row.name)};
    const SmallVector<ElementType> types(row.arity,
                                         row.name == "idivide" ? ElementType::int32 : ElementType::float64);
    EXPECT_NO_THROW(translate_function({"arrayfun", types}, answers)) << row.name;
  }
}

}  // namespace
}  // namespace gpulab::translate
