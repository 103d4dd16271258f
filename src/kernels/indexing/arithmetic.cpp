#include "kernels/indexing/arithmetic.hpp"

#include <cmath>
#include <set>

#include "kernels/indexing/outline.hpp"
#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/syntax.hpp"

namespace gpulab::source {
namespace {

constexpr std::size_t most_terms = 32;
constexpr std::size_t most_factors = 8;
constexpr std::size_t most_operands = 1'000'000;
constexpr std::size_t most_depth = 4 * max_nesting;

constexpr std::array<std::string_view, 4> built_ins = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
constexpr std::array<std::string_view, 4> vector_members = {"x", "y", "z", "w"};

bool varies(const Polynomial& value) { return value.has_symbol(is_varying); }

// Reads code from top to bottom, as if it had no branches. What it cannot follow becomes a new unknown.
class Follower {
 public:
  explicit Follower(std::string_view preprocessed) : source_(preprocessed), outline_(source_) {}

  Arithmetic run(const KernelDeclaration& kernel) {
    for (const TemplateParameter& parameter : kernel.template_parameters)
      frame_.variables[parameter.name] = Polynomial::of_symbol(template_symbol);
    for (int place = 0; place < std::ssize(kernel.parameters); ++place) {
      const Declared& parameter = kernel.parameters[place];
      frame_.variables[parameter.name] = Polynomial::of_symbol(parameter_symbol(place));
      if (parameter.pointers > 0) found_.pointers.insert(parameter_symbol(place));
      for (int member = 0; member < 4 && parameter.pointers == 0; ++member) {
        frame_.variables[fmt::format("{}.{}", parameter.name, vector_members[member])] =
            Polynomial::of_symbol(parameter_symbol(place, member));
      }
    }
    read({kernel.body + 1, source_.partner(kernel.body)});
    return std::move(found_);
  }

 private:
  struct Frame {
    std::map<std::string, Polynomial> variables;
    std::vector<Polynomial> results;
  };

  Polynomial unknown(bool is_varying) {
    return Polynomial::of_symbol((is_varying ? first_varying_symbol : first_unknown_symbol) + ++unknowns_);
  }

  Polynomial bounded(Polynomial value) {
    return value.terms().size() > most_terms || value.degree() > most_factors ? unknown(varies(value))
                                                                              : value;
  }

  bool is_before_equals(At at) const {
    return source_[at + 1] == "=" && source_[at].end() == source_[at + 1].begin();
  }
  bool is_increment(At at) const { return source_.spells(at, "++") || source_.spells(at, "--"); }
  bool is_shift(At at) const { return source_.spells(at, "<<") || source_.spells(at, ">>"); }

  bool is_operator(At at, Source::Choices choices) const {
    return source_.is_any(at, choices) && !is_before_equals(at) && !is_increment(at);
  }

  At end_of_value(At at, At end) const { return source_.find({at, end}, {";", ","}); }

  // Statements or an expression. The value is known only if they are one sum.
  Polynomial read(Span span) {
    if (depth_ >= most_depth) found_.is_followed = false;
    ++depth_;
    std::vector<Polynomial> pieces;
    bool is_one_sum = true;
    for (At at = span.first; at < span.end && found_.is_followed;) {
      if (read_statement(at, span.end)) {
        is_one_sum = false;
      } else {
        pieces.push_back(read_comparison(at, span.end));
      }
    }
    --depth_;
    return is_one_sum && pieces.size() == 1 ? pieces[0] : unknown(std::ranges::any_of(pieces, varies));
  }

  // False, and nothing is read, where an operand starts.
  bool read_statement(At& at, At end) {
    const At first = at;
    if (source_[at] == "for" && source_[at + 1] == "(") {
      at = source_.after(at + 1);
      read_loop({first + 2, at - 1});
    } else if (source_[at] == "return") {
      at = source_.find({at, end}, {";"});
      frame_.results.push_back(read({first + 1, at}));
    } else if (source_[at] == "{" || (source_[at] == "(" && source_.is_any(at - 1, {"if", "while"}))) {
      at = source_.after(at);
      read({first + 1, at - 1});
    } else if (is_increment(at)) {
      Polynomial& counter = variable(std::string(source_[source_.is_word(at + 2) ? at + 2 : at - 1]));
      counter = unknown(varies(counter));
      at += 2;
    } else if (source_.is_any(at, {"=", "!"}) && is_before_equals(at)) {
      at += 2;
    } else if (source_[at] == "=") {
      at = end_of_value(at, end);
      assign(first, read({first + 1, at}));
    } else if (source_.is_any(at, {"if", "while", "else"}) ||
               !(source_.is_word(at) || literal_at(source_, at) || is_operator(at, {"(", "-", "*"}))) {
      ++at;
    } else {
      return false;
    }
    return true;
  }

  // A counter that starts at a position keeps that value, since each thread's first turn is what matters.
  void read_loop(Span header) {
    const At test = source_.find(header, {";"});
    const At increment = source_.find({test + 1, header.end}, {";"});
    read({header.first, test});
    for (At at = header.first; at < test; at = source_.after(at)) {
      if (source_[at] != "=") continue;
      Polynomial& counter = variable(std::string(source_[at - 1]));
      if (!varies(counter)) counter = unknown(false);
    }
    read({test + 1, increment});
    const bool was_in_increment = std::exchange(is_in_increment_, true);
    read({increment + 1, header.end});
    is_in_increment_ = was_in_increment;
  }

  void assign(At equals, const Polynomial& value) {
    At last = equals - 1;
    while (source_.is_any(last, {"+", "-", "*", "/", "%", "&", "|", "^", "<", ">"})) --last;
    const At first = source_[last - 1] == "." ? last - 2 : last;
    const bool is_declared = source_[first - 2] != "else" && source_.is_word(first - 2);
    if (!source_.is_word(first) || (source_[first - 1] == "*" && !is_declared)) return;
    Polynomial& target = variable(name_in({first, last + 1}));
    const std::string_view operation = last + 1 == equals ? "" : source_[last + 1];
    bool is_step = is_in_increment_;
    for (int axis = 0; axis < 3 && operation == "+"; ++axis) {
      const bool is_by_block = value == Polynomial::of_symbol(block_size_symbol(axis));
      found_.steps_by_block[axis] |= is_by_block;
      is_step |= is_by_block || value != value.without(grid_size_symbol(axis));
    }
    if (is_step) return;
    target = operation.empty()  ? value
             : operation == "+" ? noted(bounded(target + value))
             : operation == "*" ? bounded(target * value)
                                : unknown(varies(target) || varies(value));
  }

  std::string name_in(Span span) const {
    std::string name;
    for (At at = span.first; at < span.end; ++at) name += source_[at];
    return name;
  }

  Polynomial& variable(const std::string& name) {
    const auto [place, is_new] = frame_.variables.try_emplace(name);
    if (!is_new) return place->second;
    const auto named = outline_.constants.find(name);
    const auto whole = frame_.variables.find(name.substr(0, name.find('.')));
    const bool is_constant = named != outline_.constants.end() && named->second;
    return place->second = is_constant ? Polynomial::of_number(*named->second)
                                       : unknown(whole != frame_.variables.end() && varies(whole->second));
  }

  Polynomial read_comparison(At& at, At end) {
    const Polynomial left = read_shift(at, end);
    if (at + 1 >= end || !source_.is_any(at, {"<", ">"}) || is_shift(at)) return left;
    const bool is_less = source_[at] == "<";
    const bool is_strict = !is_before_equals(at);
    at += is_strict ? 1 : 2;
    const Polynomial right = read_shift(at, end);
    // Each form parts the values where `lower < upper` does.
    const Polynomial& lower = is_less == is_strict ? left : right;
    const Polynomial& upper = is_less == is_strict ? right : left;
    const auto quotient = std::ranges::find(quotients_, lower, &Quotient::value);
    const Polynomial test =
        quotient == quotients_.end() ? lower - upper : quotient->dividend - upper * quotient->divisor;
    if (varies(test)) found_.tests.push_back(test);
    return unknown(varies(test));
  }

  Polynomial read_shift(At& at, At end) {
    Polynomial value = read_sum(at, end);
    while (at + 2 < end && is_shift(at) && source_[at + 2] != "=") {
      const bool is_left = source_[at] == "<";
      const Polynomial bits = read_sum(at += 2, end);
      const Polynomial scale =
          bits.constant() ? Polynomial::of_number(std::exp2(*bits.constant())) : unknown(varies(bits));
      value = is_left ? bounded(value * scale) : divided(value, scale);
    }
    return value;
  }

  Polynomial read_sum(At& at, At end) {
    Polynomial value = read_product(at, end);
    const At first_end = at;
    while (at + 1 < end && is_operator(at, {"+", "-"})) {
      const bool is_plus = source_[at] == "+";
      const Polynomial next = read_product(++at, end);
      value = bounded(is_plus ? value + next : value - next);
    }
    return at == first_end ? value : noted(value);
  }

  Polynomial noted(const Polynomial& sum) {
    const bool is_address = sum.has_symbol([&](Symbol symbol) { return found_.pointers.contains(symbol); });
    if (varies(sum)) (is_address ? found_.addresses : found_.sums).push_back(sum);
    return sum;
  }

  Polynomial read_product(At& at, At end) {
    Polynomial value = read_operand(at, end);
    while (at + 1 < end && is_operator(at, {"*", "/", "%"})) {
      const std::string_view operation = source_[at];
      const Polynomial next = read_operand(++at, end);
      value = operation == "*"   ? bounded(value * next)
              : operation == "/" ? divided(value, next)
                                 : unknown(varies(value) || varies(next));
    }
    return value;
  }

  Polynomial divided(const Polynomial& dividend, const Polynomial& divisor) {
    if (dividend.constant() && divisor.constant().value_or(0) != 0)
      return Polynomial::of_number(std::trunc(*dividend.constant() / *divisor.constant()));
    const Polynomial value = unknown(varies(dividend) || varies(divisor));
    if (dividend.has_symbol(is_position) && quotients_.size() < max_parameters)
      quotients_.push_back({value, dividend, divisor});
    return value;
  }

  Polynomial read_operand(At& at, At end) {
    if (++operands_ > most_operands || depth_ >= most_depth) found_.is_followed = false;
    if (at >= end || !found_.is_followed) return (at = end, unknown(false));
    ++depth_;
    Polynomial value = read_primary(at, end);
    --depth_;
    const std::string_view name = source_[at - 1];
    for (std::size_t dimension = 0; at < end && source_[at] == "["; ++dimension) {
      const At open = std::exchange(at, source_.after(at));
      const Polynomial subscript = read({open + 1, at - 1});
      if (open > shared_declaration_.first && open < shared_declaration_.end && at > open + 2) {
        shared_sizes_[{name, dimension}] = subscript.constant().value_or(0);
      } else if (const auto size = shared_sizes_.find({name, dimension}); size != shared_sizes_.end()) {
        note_shared_room(size->second, subscript);
      }
      value = loaded(value + subscript);
    }
    return value;
  }

  void note_shared_room(double size, const Polynomial& subscript) {
    for (int axis = 0; axis < 3; ++axis) {
      if (const auto offset = (subscript - Polynomial::of_symbol(thread_symbol(axis))).constant())
        found_.shared_room[axis] = std::min(found_.shared_room[axis].value_or(size), size - *offset);
    }
  }

  Polynomial loaded(const Polynomial& address) {
    if (varies(address)) found_.addresses.push_back(address);
    return unknown(varies(address));
  }

  bool is_integer_type(At at) const {
    return source_.is_any(at, {"int", "unsigned", "long", "short", "uint", "mwSize", "mwIndex"}) ||
           source_[at].ends_with("_t");
  }

  Polynomial read_primary(At& at, At end) {
    const At first = at++;
    if (const auto number = literal_at(source_, first)) return Polynomial::of_number(*number);
    if (source_[first] == "-") return Polynomial() - read_operand(at, end);
    if (source_[first] == "*") return loaded(read_operand(at, end));
    if (source_.is_word(first)) return read_name(at = first, end);
    if (source_[first] != "(") return unknown(false);
    at = source_.after(first);
    const At last = at - 2;
    const bool is_cast =
        source_[last] == "*" || source_.is_word(at) || source_[at] == "(" || literal_at(source_, at);
    if (!is_cast || at >= end) return read({first + 1, last + 1});
    const Polynomial value = read_operand(at, end);
    return source_[last] == "*" ? other_pointer(value) : value;
  }

  // Its elements have another size.
  Polynomial other_pointer(const Polynomial& address) {
    const Polynomial pointer = unknown(varies(address));
    found_.pointers.insert(pointer.terms().begin()->first[0]);
    return pointer;
  }

  Polynomial read_name(At& at, At end) {
    while (source_[at + 1] == "::" && at + 2 < end) at += 2;
    const At first = at++;
    const std::string_view name = source_[first];
    if (const auto* built_in = std::ranges::find(built_ins, name); built_in != built_ins.end()) {
      const auto axis = std::ranges::find(vector_members, source_[first + 2]) - vector_members.begin();
      if (source_[at] != "." || axis > 2) return (found_.is_followed = false, unknown(true));
      at += 2;
      const auto symbol = static_cast<Symbol>(3 * (built_in - built_ins.begin()) + axis);
      found_.reads[symbol] = true;
      return Polynomial::of_symbol(symbol);
    }
    found_.is_followed &= name != "group_index";
    found_.cooperates |= name.starts_with("__sync") || name.starts_with("__shfl") || name == "__shared__";
    if (name == "__shared__") shared_declaration_ = {first, source_.find(first, {";"})};
    read_struct(name);
    if (source_[at] == "<" && (name.ends_with("_cast") || outline_.functions.contains(name))) {
      const At close = closing_angle(source_, at);
      if (close < end && source_[close + 1] == "(") at = close + 1;
    }
    if (at < end && (source_[at] == "(" || (source_[at] == "{" && name != "do"))) return read_call(first, at);
    if (source_[at] == "." && source_.is_word(at + 1) && source_[at + 2] != "(" && at + 1 < end) at += 2;
    return variable(name_in({first, at}));
  }

  // Its constructors and operators run without being named.
  void read_struct(std::string_view name) {
    const auto [first, end] = outline_.structs.equal_range(name);
    if (first == end || !structs_read_.insert(name).second) return;
    Frame outer = std::exchange(frame_, {});
    for (auto each = first; each != end; ++each) read(each->second);
    frame_ = std::move(outer);
  }

  Polynomial read_call(At name, At& at) {
    const At open = std::exchange(at, source_.after(at));
    std::vector<Span> spans;
    std::vector<Polynomial> arguments;
    for (At first = open + 1; first < at - 1; first = spans.back().end + 1) {
      spans.push_back({first, end_of_value(first, at - 1)});
      arguments.push_back(read(spans.back()));
    }
    if (const auto known = outline_.functions.find(source_[name]); known != outline_.functions.end()) {
      std::vector<Polynomial> results;
      for (const Outline::Function& function : known->second) enter(function, spans, arguments, results);
      const bool agree = !results.empty() && std::ranges::count(results, results[0]) == std::ssize(results);
      return agree ? results[0] : unknown(std::ranges::any_of(results, varies));
    }
    if (arguments.size() == 2 && source_.is_any(name, {"__mul24", "__umul24"}))
      return bounded(arguments[0] * arguments[1]);
    if (arguments.size() != 1) return unknown(std::ranges::any_of(arguments, varies));
    if (source_[open - 2] == "*" && source_[name].ends_with("_cast")) return other_pointer(arguments[0]);
    if (is_integer_type(name) || source_[name] == "static_cast") return arguments[0];
    if (is_integer_type(name - 1)) return variable(std::string(source_[name])) = arguments[0];
    return unknown(varies(arguments[0]));
  }

  void enter(const Outline::Function& function, const std::vector<Span>& spans,
             const std::vector<Polynomial>& arguments, std::vector<Polynomial>& results) {
    if (!running_.insert(function.body.first).second) return results.push_back(unknown(true));
    const std::vector<Span> parameters = split_at_commas(source_, function.parameters);
    const std::size_t count = std::min(parameters.size(), arguments.size());
    const auto name_at = [&](std::size_t place) { return source_.find(parameters[place], {"=", "["}) - 1; };
    Frame outer = std::exchange(frame_, {});
    for (std::size_t place = 0; place < count; ++place)
      frame_.variables[std::string(source_[name_at(place)])] = arguments[place];
    read(function.body);
    for (std::size_t place = 0; place < count; ++place) {
      if (source_[name_at(place) - 1] == "&")
        outer.variables[name_in(spans[place])] = variable(std::string(source_[name_at(place)]));
    }
    results.insert(results.end(), frame_.results.begin(), frame_.results.end());
    frame_ = std::move(outer);
    running_.erase(function.body.first);
  }

  struct Quotient {
    Polynomial value;
    Polynomial dividend;
    Polynomial divisor;
  };

  const Source source_;
  const Outline outline_;
  Arithmetic found_;
  Frame frame_;
  std::vector<Quotient> quotients_;
  std::set<std::string_view> structs_read_;
  std::set<At> running_;
  Span shared_declaration_ = {};                                             // the latest
  std::map<std::pair<std::string_view, std::size_t>, double> shared_sizes_;  // by name and dimension
  bool is_in_increment_ = false;
  Symbol unknowns_ = 0;
  std::size_t operands_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Arithmetic follow_arithmetic(std::string_view preprocessed, const KernelDeclaration& kernel) {
  return Follower(preprocessed).run(kernel);
}

}  // namespace gpulab::source
