#include "toolchain/cuda_source/condition.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/source.hpp"

namespace gpulab::source {
namespace {

using Number = std::int64_t;
using Bits = std::uint64_t;

struct Operator {
  std::string_view mark;
  int precedence;
  Number (*apply)(Number, Number);
};

Number wrapped(Bits bits) { return static_cast<Number>(bits); }

// The longer marks come first.
constexpr Operator operators[] = {
    {"||", 1, [](Number a, Number b) -> Number { return a != 0 || b != 0; }},
    {"&&", 2, [](Number a, Number b) -> Number { return a != 0 && b != 0; }},
    {"==", 6, [](Number a, Number b) -> Number { return a == b; }},
    {"!=", 6, [](Number a, Number b) -> Number { return a != b; }},
    {"<=", 7, [](Number a, Number b) -> Number { return a <= b; }},
    {">=", 7, [](Number a, Number b) -> Number { return a >= b; }},
    {"<<", 8, [](Number a, Number b) { return a << (b & 63); }},
    {">>", 8, [](Number a, Number b) { return a >> (b & 63); }},
    {"|", 3, [](Number a, Number b) { return a | b; }},
    {"^", 4, [](Number a, Number b) { return a ^ b; }},
    {"&", 5, [](Number a, Number b) { return a & b; }},
    {"<", 7, [](Number a, Number b) -> Number { return a < b; }},
    {">", 7, [](Number a, Number b) -> Number { return a > b; }},
    {"+", 9, [](Number a, Number b) { return wrapped(Bits(a) + Bits(b)); }},
    {"-", 9, [](Number a, Number b) { return wrapped(Bits(a) - Bits(b)); }},
    {"*", 10, [](Number a, Number b) { return wrapped(Bits(a) * Bits(b)); }},
    {"/", 10, [](Number a, Number b) { return b == 0 || b == -1 ? wrapped(Bits(a) * Bits(b)) : a / b; }},
    {"%", 10, [](Number a, Number b) { return b == 0 || b == -1 ? 0 : a % b; }},
};

class Evaluator {
 public:
  explicit Evaluator(std::string_view expression) : source_(expression) {}

  std::optional<Number> whole() {
    const Number value = choice(0);
    return is_sound_ && at_ == source_.size() ? std::optional(value) : std::nullopt;
  }

 private:
  void expect(std::string_view mark) { is_sound_ &= source_[at_++] == mark; }

  Number choice(std::size_t depth) {
    const Number condition = binary(1, depth);
    if (source_[at_] != "?") return condition;
    ++at_;
    const Number first = choice(depth + 1);
    expect(":");
    const Number second = choice(depth + 1);
    return condition != 0 ? first : second;
  }

  Number binary(int lowest, std::size_t depth) {
    Number value = operand(depth);
    for (;;) {
      const auto* found = std::ranges::find_if(
          operators, [&](const Operator& each) { return source_.spells(at_, each.mark); });
      if (found == std::end(operators) || found->precedence < lowest) return value;
      at_ += std::ssize(found->mark);
      value = found->apply(value, binary(found->precedence + 1, depth));
    }
  }

  Number operand(std::size_t depth) {
    require_within(depth, max_nesting, "levels in one condition");
    const std::string token(source_[at_++]);
    if (token == "(") {
      const Number value = choice(depth + 1);
      expect(")");
      return value;
    }
    if (token == "!") return operand(depth + 1) == 0 ? 1 : 0;
    if (token == "~") return ~operand(depth + 1);
    if (token == "-") return wrapped(0 - static_cast<Bits>(operand(depth + 1)));
    if (token == "+") return operand(depth + 1);
    if (source_.is_word(at_ - 1)) {
      if (source_[at_] == "(") at_ = source_.after(at_);
      return token == "true" ? 1 : 0;
    }
    if (token.size() == 3 && token[0] == '\'') return token[1];
    is_sound_ &= !token.empty() && token[0] >= '0' && token[0] <= '9';
    std::string digits = token;
    std::erase(digits, '\'');
    return wrapped(std::strtoull(digits.c_str(), nullptr, 0));
  }

  const Source source_;
  At at_ = 0;
  bool is_sound_ = true;
};

}  // namespace

std::optional<std::int64_t> evaluate_condition(std::string_view expression) {
  return Evaluator(expression).whole();
}

}  // namespace gpulab::source
