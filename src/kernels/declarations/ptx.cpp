#include "kernels/declarations/ptx.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "toolchain/cuda_source/lexer.hpp"
#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/ptx_flags.hpp"

namespace gpulab::source {
namespace {

constexpr std::size_t max_parameter_bytes = 32764;  // CUDA's own limit

std::optional<std::size_t> number_in(std::string_view token) {
  std::size_t value = 0;
  const auto [end, problem] = std::from_chars(token.data(), token.data() + token.size(), value);
  return problem == std::errc() && end == token.data() + token.size() ? std::optional(value) : std::nullopt;
}

class Reader {
 public:
  explicit Reader(std::string_view joined_lines) : lexer_(joined_lines) { advance(); }

  Ptx run() {
    if (!accept("version")) complain("it does not begin with .version");
    while (!token_.empty()) {
      if (accept("address_size")) {
        if (token_ != "64") complain("it is for 32-bit addresses. Compile it again with nvcc -m64");
      } else if (accept("entry")) {
        read_entry();
      } else if (accept("const") || accept("global")) {
        read_variable();
      } else if (token_ == "{" || token_ == "(") {
        skip_brackets();
      } else {
        advance();
      }
    }
    if (ptx_.entries.empty()) complain("it has no .entry");
    ptx_.text += '\n';
    return std::move(ptx_);
  }

 private:
  [[noreturn]] static void complain(std::string_view why) {
    fail("kernels:badPtx", "cannot use the PTX: {}", why);
  }

  // A directive is one token here, without its dot.
  std::string_view advance() {
    const std::string_view passed = token_;
    token_ = copy_next();
    is_directive_ = token_ == ".";
    if (is_directive_) token_ = copy_next();
    return passed;
  }

  std::string_view copy_next() {
    const std::string_view token = lexer_.next();
    ptx_.text.append(lexer_.line_breaks(), '\n');
    ptx_.text.append(lexer_.follows_space() && lexer_.line_breaks() == 0 ? " " : "").append(token);
    return token;
  }

  bool accept(std::string_view directive) {
    if (!is_directive_ || token_ != directive) return false;
    advance();
    return true;
  }

  void skip_brackets() {
    std::size_t depth = 0;
    do {
      if (token_.empty()) complain("it ends inside brackets, as a file that was cut short does");
      const std::string_view token = advance();
      if (token == "{" || token == "(") require_within(++depth, max_nesting, "brackets inside one another");
      if (token == "}" || token == ")") --depth;
    } while (depth > 0);
  }

  std::size_t read_number(std::size_t most) {
    const std::optional<std::size_t> value = number_in(token_);
    if (!value || *value > most)
      complain(fmt::format("'{}' stands where a number up to {} belongs", token_, most));
    advance();
    return *value;
  }

  // The directives before a name, such as .align 8 .b8
  PtxParameter read_type() {
    PtxParameter type;
    std::size_t width = 1;
    while (is_directive_ && !token_.empty()) {
      const std::string_view word = advance();
      const std::size_t number = number_in(word.substr(1)).value_or(0);
      if (word == "align") alignment_ = number_in(advance()).value_or(1);
      if (word[0] == 'v' && number <= 8) width = number;
      if (std::string_view("bfsu").find(word[0]) != std::string_view::npos && number > 0 && number <= 128)
        type = {number / 8, word[0]};
    }
    type.bytes *= width;
    return type;
  }

  std::string read_name() {
    if (is_directive_ || !is_identifier(token_))
      complain(fmt::format("'{}' stands where a name belongs", token_));
    require_within(token_.size(), max_name_bytes, "bytes in one name");
    return std::string(advance());
  }

  void read_variable() {
    alignment_ = 1;
    const PtxParameter type = read_type();
    if (!is_identifier(token_)) return;
    ptx_.variables.push_back(read_name());
    ptx_.variable_types.push_back(type.kind == 'b' ? PtxParameter{alignment_} : type);
  }

  PtxParameter read_parameter() {
    if (!accept("param")) complain(fmt::format("'{}' stands where .param belongs", token_));
    PtxParameter parameter = read_type();
    read_name();
    if (token_ == "[") {
      advance();
      parameter.bytes *= read_number(max_parameter_bytes);
      advance();
    }
    return parameter;
  }

  void read_entry() {
    PtxEntry entry;
    entry.name = read_name();
    if (token_ == "(") {
      for (advance(); token_ != ")";) {
        entry.parameters.push_back(read_parameter());
        require_within(entry.parameters.size(), max_parameters, "parameters to one kernel");
        if (token_ == ",") advance();
      }
    }
    while (!token_.empty() && token_ != "{" && token_ != ";") {
      if (!accept("maxntid")) {
        advance();
        continue;
      }
      std::size_t threads = read_number(1024);
      while (token_ == ",") {
        advance();
        threads = std::min<std::size_t>(threads * read_number(1024), 1024);
      }
      entry.max_threads = static_cast<int>(threads);
    }
    if (token_.empty()) complain(fmt::format("{} has no body, as in a file that was cut short", entry.name));
    if (token_ == "{") ptx_.entries.push_back(std::move(entry));  // otherwise only a declaration
  }

  Lexer lexer_;
  std::string_view token_;
  bool is_directive_ = false;
  std::size_t alignment_ = 1;  // of the type last read
  Ptx ptx_;
};

}  // namespace

Ptx read_ptx(std::string_view text) {
  require_within(text.size(), max_ptx_bytes, "bytes of PTX");
  require_text(text);
  Ptx ptx = Reader(with_joined_lines(text)).run();
  ptx.flags = flags_in_ptx(text);
  return ptx;
}

}  // namespace gpulab::source
