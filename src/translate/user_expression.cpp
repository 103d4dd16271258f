// gpulab.elementwise: a scalar expression in CUDA C++, as an operation that fuses.
#include <algorithm>
#include <sstream>
#include <unordered_map>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "builtins/arguments.hpp"
#include "codegen/text.hpp"
#include "runtime/procedure.hpp"
#include "runtime/written_kernel.hpp"
#include "toolchain/cuda_source/lexer.hpp"
#include "translate/limits.hpp"

namespace gpulab::embedded {
extern const std::string_view types_cuh;
}

namespace gpulab::translate {
namespace {

constexpr std::string_view title = "gpulab.elementwise";

// What m/+gpulab/elementwise.m passes in front of the operands; it has checked their form.
struct Declaration {
  const std::string& expression;
  const std::string& parameters;  // "T x uint32 n": a class or T, and a name, for each
  const std::string& result;      // a class, T, or "real" or "complex" for that form of T
  const std::string& preamble;
};
constexpr std::size_t declaration_size = 4;

struct Parameter {
  std::optional<ElementType> type;
  std::string name;
};

std::vector<Parameter> parameters_of(const Declaration& declaration) {
  std::vector<Parameter> parameters;
  std::istringstream words(declaration.parameters);
  for (std::string type, name; words >> type >> name;) parameters.push_back({type_of_class(type), name});
  return parameters;
}

// As in arithmetic: an integer class wins, then single.
ElementType common_type(std::span<const Parameter> parameters, std::span<const Value> operands) {
  ElementType common = ElementType::float64;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const ElementType type = type_of(operands[index]);
    if (parameters[index].type) continue;
    if (is_integer(common) && is_integer(type) && common != type)
      fail("type:mismatch", "{}: cannot combine {} with {}. Convert one, or declare its class", title,
           describe(common), describe(type));
    common = container_type(title, common, type);
  }
  return common;
}

// A macro would otherwise reach the rest of whichever kernel the expression joins.
std::string undefinitions(const std::string& preamble) {
  std::string text;
  source::for_each_line(preamble, [&](const std::string& directive, const source::Tokens& line) {
    if (directive == "define" && !line.empty()) text += fmt::format("#undef {}\n", line[0].text);
  });
  return text;
}

Procedure procedure_for(const Declaration& declaration, std::span<const Parameter> parameters,
                        std::span<const Value> operands) {
  const ElementType common = common_type(parameters, operands);
  const ElementType result = declaration.result == "real" ? real_of(common)
                             : declaration.result == "complex"
                                 ? complex_of(common)
                                 : type_of_class(declaration.result).value_or(common);
  Procedure procedure;
  procedure.libraries = {&complex_math_library};
  procedure.results = {result};
  const auto mentions = [&](std::string_view word) {
    return declaration.preamble.find(word) != std::string::npos;
  };
  procedure.cost =
      mentions("while") || mentions("for (") || mentions("for(") ? Cost::loop : Cost::transcendental;
  std::string declared;
  std::string passed;
  for (const Parameter& parameter : parameters) {
    const std::string_view separator = declared.empty() ? "" : ", ";
    passed += fmt::format("{}operand{}", separator, procedure.operands.size());
    const ElementType type = procedure.operands.emplace_back(parameter.type.value_or(common));
    declared += fmt::format("{}const {} {}", separator, device_type_name(type), parameter.name);
  }
  procedure.declarations = fmt::format(
      "using T = {};\n#line 1 \"preamble\"\n{}\n#line 1 \"parameters\"\n__device__ inline auto "
      "user_expression({}) {{ return\n"
      "#line 1 \"expression\"\n{}\n; }}\n#line 1 \"kernel.cu\"\n{}",
      device_type_name(common), declaration.preamble, declared, declaration.expression,
      undefinitions(declaration.preamble));
  procedure.body = fmt::format(
      "  auto value = user_expression({0});\n#line 1 \"result\"\n"
      "  static_assert(is_complex<{1}> || !is_complex<decltype(value)>, \"it is complex, but its class is "
      "not. Give 'Result', 'complex'\");\n"
      "#line 1 \"kernel.cu\"\n  result0 = convert<{1}>(value);\n  return 0;\n",
      passed, device_type_name(result));
  return procedure;
}

std::string line_of(const std::string& text, int number) {
  std::istringstream lines(text);
  std::string line;
  for (std::string next; number-- > 0 && std::getline(lines, next);) line = next;
  return line;
}

// GCC writes "expression:1:5: error: ...", and NVRTC "expression(1): error: ...".
std::string in_users_terms(const Declaration& declaration, const std::string& log) {
  std::string own;
  std::string others;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t marker = line.find("error: ");
    if (marker == std::string::npos) continue;
    const std::string problem = line.substr(marker + std::string_view("error: ").size());
    const std::string part = line.substr(0, line.find_first_of(":("));
    const int number = std::atoi(line.c_str() + part.size() + 1);
    if (part == "expression" || part == "preamble") {
      own += fmt::format("\n  {}, line {}: {}\n    {}", part, number, problem,
                         line_of(part == "preamble" ? declaration.preamble : declaration.expression, number));
    } else if (part == "parameters" || (part == "result" && own.empty())) {
      own += fmt::format("\n  {}: {}", part, problem);
    } else if (others.empty()) {
      others = "\n  " + problem;
    }
  }
  return !own.empty() ? own : !others.empty() ? others : "\n" + log;
}

// Compiled alone first, so that a mistake is reported at the call and spoils no other array's kernel.
void check_compiles(const Declaration& declaration, const Procedure& procedure) {
  std::string operands;
  for (const ElementType type : procedure.operands)
    operands += fmt::format("{}(1), ", device_type_name(type));
  const std::string source = fmt::format(
      "{}{}{}{}extern \"C\" __global__ void trial({}* result) {{ user::run({}*result); }}\n",
      embedded::types_cuh, embedded::numbers_cuh, embedded::complex_math_cuh,
      codegen::procedure_source(procedure, "user"), device_type_name(procedure.results.front()), operands);
  try {
    device().compile({source, "trial"});
  } catch (const Error& problem) {
    if (problem.id() != "gpulab:device:compile") throw;
    std::string classes;
    for (const ElementType type : procedure.operands)
      classes += fmt::format("{}{}", classes.empty() ? "" : ", ", describe(type));
    fail("function:compile", "{}: the expression does not compile for ({}):{}", title, classes,
         in_users_terms(declaration, problem.what()));
  }
}

std::span<const ScalarOp> operation_for(const Declaration& declaration, std::span<const Value> operands) {
  static std::unordered_map<std::string, std::span<const ScalarOp>> known;
  std::string key = fmt::format("{}\n{}\n{}\n{}{}\n", declaration.parameters, declaration.result,
                                declaration.expression.size(), declaration.expression, declaration.preamble);
  for (const Value& operand : operands) key += static_cast<char>('a' + static_cast<int>(type_of(operand)));
  if (const auto found = known.find(key); found != known.end()) return found->second;

  const std::vector<Parameter> parameters = parameters_of(declaration);
  if (parameters.size() > max_operands)
    fail("call:argumentCount", "{}: takes at most {} parameters, got {}", title, max_operands,
         parameters.size());
  if (operands.size() != parameters.size()) {
    std::string names;
    for (const Parameter& parameter : parameters) names += (names.empty() ? "" : ", ") + parameter.name;
    fail("call:argumentCount", "{}: this operation takes {} argument(s), ({}), got {}", title,
         parameters.size(), names, operands.size());
  }
  Procedure procedure = procedure_for(declaration, parameters, operands);
  check_compiles(declaration, procedure);
  return known[key] = define_procedure(std::move(procedure));
}

void apply_expression(Call& call) {
  if (!std::ranges::all_of(call.arguments.first(declaration_size), is_text))
    decline("a declaration that is not text");
  const auto text = [&](std::size_t index) -> const std::string& {
    return std::get<std::string>(call[index]);
  };
  const std::span<const Value> values = call.arguments.subspan(declaration_size);
  Shape shape = {1, 1};
  for (const Value& value : values) {
    if (!has_elements(value))
      fail("call:badArgument", "{}: arguments must be numeric or logical, got {}", title, describe(value));
    shape = expanded_shape(title, shape, shape_of(value));
  }
  const std::span<const ScalarOp> operation = operation_for({text(0), text(1), text(2), text(3)}, values);
  SmallVector<Array, 8> operands;
  for (const ElementType type : operation.front().procedure->operands) {
    const Value& value = values[operands.size()];
    if (is_complex(type_of(value)) && !is_complex(type))
      fail("type:complex", "{}: argument {} is complex, but is declared as {}", title, operands.size() + 1,
           class_name(type));
    operands.push_back(to_array(with_codes(value), type));
  }
  call.give(std::move(apply(operation, shape, {operands.data(), operands.size()}, {}).front()));
}

const Family user_expression_family{
    {"apply_expression", declaration_size, any_number, apply_expression, Reach::internal}};

}  // namespace
}  // namespace gpulab::translate
