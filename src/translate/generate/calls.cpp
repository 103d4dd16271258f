// Calls of functions, from the outermost one down.
#include <algorithm>

#include "translate/generate/columns.hpp"
#include "translate/generate/results.hpp"
#include "translate/generate/table_calls.hpp"
#include "translate/generate/translator.hpp"

namespace gpulab::translate {

Translation translate_function(const Request& request, Answers& answers) {
  return Translator(request, answers).run();
}

Translator::Translator(const Request& request, Answers& answers)
    : request_(request), answers_(answers), code_(request.caller, [this] { return location(); }) {}

Translation Translator::run() {
  Terms operands;
  for (unsigned columns = request_.columns; const ElementType type : request_.arguments) {
    Number operand = code_.add_operand(type, {Binding::Kind::argument, operands.size()});
    operand.is_column = (columns & 1) != 0;
    columns >>= 1;
    operands.emplace_back(std::move(operand));
  }
  const Callee function = closure_of(0);
  Frame outermost{*function};
  outermost.line = function->syntax != nullptr ? function->syntax->line : 0;
  frame_ = &outermost;
  std::vector<Ending> endings;
  try {
    each_way([&] {
      Ending ending;
      for (const Term& result : call(*function, operands, request_.outputs)) {
        if (!std::holds_alternative<Number>(result))
          code_.refuse(fmt::format("{} as a result", describe(result)));
        if (request_.columns != 0 && !is_column(result)) code_.refuse("one result for a whole column");
        ending.outputs.push_back(std::get<Number>(result));
      }
      ending.block = code_.current;
      endings.push_back(std::move(ending));
    });
  } catch (const PathEnds&) {
    code_.throw_first_raised();
  }
  Translation translation = give_results(code_, request_, endings);
  translation.dependencies = std::move(dependencies_);
  return translation;
}

std::string Translator::location() const {
  if (frame_ == nullptr) return "in the call";
  const Scope& scope = frame_->closure.scope;
  if (!scope.source) return "in @" + frame_->closure.name;
  const auto& [text, file, lines, is_stock, is_added] = scope.source->definition;
  if (text.empty()) return fmt::format("{}, line {}", file, frame_->line);
  const auto line = static_cast<std::size_t>(frame_->line);
  const std::string in_file =
      line - 1 < lines.size() && !file.empty() ? fmt::format("{}, line {}", file, lines[line - 1]) : file;
  if (scope.named != nullptr)
    return in_file.empty() ? fmt::format("{}, line {}", scope.named->name, line) : in_file;
  constexpr std::size_t longest = 80;
  return fmt::format("in {}{}{}{}", text.substr(0, longest), text.size() > longest ? "..." : "",
                     in_file.empty() ? "" : ", ", in_file);
}

int Translator::next_depth() {
  if (++work_ > max_work) code_.refuse(fmt::format("more than {} operations", max_work));
  if (depth_ >= max_total_nesting) code_.refuse(fmt::format("nesting more than {} deep", max_total_nesting));
  return depth_ + 1;
}

bool Translator::is_built_in(std::string_view name) {
  constexpr std::string_view own[] = {"nargin", "nargout", "narginchk",  "feval",
                                      "error",  "assert",  "print_usage"};
  return std::ranges::count(own, name) > 0 || intrinsic_named(name) != nullptr || is_in_table(name);
}

Terms Translator::call(const Closure& callee, Terms arguments, int outputs) {
  const ScopedValue nesting(depth_, next_depth());
  Terms results = callee.syntax != nullptr ? expand(callee, std::move(arguments), outputs)
                                           : call_by_name(callee.name, std::move(arguments), outputs);
  if (std::ssize(results) < outputs) {
    code_.raise("call:outputCount",
                fmt::format("{} gives {} output(s), not {}",
                            callee.name.empty() ? "the function" : callee.name, results.size(), outputs));
  }
  return results;
}

Terms Translator::call_by_name(const std::string& name, Terms arguments, int outputs) {
  const bool is_in_function = frame_->variables != nullptr && !frame_->closure.syntax->name.empty();
  const auto given = static_cast<double>(frame_->arguments);
  if (is_in_function && arguments.empty() && name == "nargin") return {literal(given)};
  if (is_in_function && arguments.empty() && name == "nargout") return {literal(frame_->outputs)};
  if (is_in_function && name == "narginchk" && arguments.size() == 2 && known_value(arguments[0]) &&
      known_value(arguments[1])) {
    if (given >= known_value(arguments[0]) && given <= known_value(arguments[1])) return {};
    code_.raise("call:argumentCount", "narginchk: the wrong number of arguments");
  }
  if (name == "feval" && !arguments.empty() && std::holds_alternative<Callee>(arguments.front()))
    return call(*std::get<Callee>(arguments.front()), {arguments.begin() + 1, arguments.end()}, outputs);
  if (const Intrinsic* intrinsic = intrinsic_named(name)) {
    const IntrinsicCall request{code_, name, arguments, outputs};
    return request_.columns != 0 ? call_among_columns(*intrinsic, request) : intrinsic->body(request);
  }
  if (!is_in_table(name)) code_.refuse(fmt::format("the function '{}'", name));
  return call_table(code_, name, arguments, outputs);
}

Terms Translator::expand(const Closure& callee, Terms arguments, int outputs) {
  const FunctionSyntax& syntax = *callee.syntax;
  if (calls_ >= max_call_depth)
    code_.refuse(fmt::format("recursion, or calls more than {} deep", max_call_depth));
  Frame frame{callee, arguments.size(), outputs, syntax.line};
  const ScopedValue inside(frame_, &frame);
  const ScopedValue counted(calls_, calls_ + 1);
  for (const char* list : {"varargin", "varargout"}) {
    if (syntax.variables.contains(list)) code_.refuse(list);
  }
  if (outputs > 0 && !syntax.name.empty() && syntax.outputs.empty())
    code_.refuse("a function with no outputs");
  if (arguments.size() > syntax.parameters.size()) {
    code_.raise("call:argumentCount", fmt::format("the function takes at most {} argument(s), got {}",
                                                  syntax.parameters.size(), arguments.size()));
  }
  Path start{callee.bound, code_.current};
  for (std::size_t index = 0; index < arguments.size(); ++index)
    start.variables.insert_or_assign(syntax.parameters[index], std::move(arguments[index]));
  if (!syntax.name.empty()) return run_body(std::move(start));
  frame.variables = &start.variables;
  return values(syntax.body.front().value, outputs);
}

Terms Translator::run_body(Path start) {
  const FunctionSyntax& syntax = *frame_->closure.syntax;
  if (syntax.variables.size() > max_variables)
    code_.refuse(fmt::format("more than {} variables", max_variables));
  const std::span outputs =
      std::span(syntax.outputs).first(std::min<std::size_t>(frame_->outputs, syntax.outputs.size()));
  const Liveness liveness(syntax, outputs.size());
  frame_->liveness = &liveness;
  for (Path& path : run(syntax.body, {std::move(start)})) frame_->returned.push_back(std::move(path));

  frame_->line = syntax.line;
  Paths complete;
  for (Path& path : frame_->returned) {
    forget_dead(path, liveness, liveness.at_return());
    const auto check_outputs = [&] {
      for (const std::string& output : outputs) {
        if (!path.variables.contains(output) || path.variables.at(output) == Term(Unset()))
          code_.raise("function:undefined", fmt::format("the output '{}' is not set", output));
      }
    };
    if (follow(path, check_outputs)) complete.push_back(std::move(path));
  }
  if (complete.empty()) throw PathEnds();
  const Paths ways = join(code_, std::move(complete));
  const Path& way = ways[way_among(ways.size())];
  code_.current = way.block;
  Terms results;
  for (const std::string& output : outputs) results.push_back(way.variables.at(output));
  return results;
}

// The device formats no text, so a message is shown as it was written and its values are never computed.
void Translator::raise_for_user(const std::string& name, std::span<const Expression> arguments) {
  const auto is_text = [](const Expression& argument) {
    return argument.kind == Expression::Kind::text || argument.kind == Expression::Kind::string;
  };
  const auto message_in = [&](std::span<const Expression> words, std::string_view otherwise) {
    const auto is_identifier = [](std::string_view word) {
      return word.find(':') != std::string_view::npos && word.find_first_of(" %") == std::string_view::npos;
    };
    if (words.size() > 1 && is_text(words[0]) && is_identifier(words[0].text)) words = words.subspan(1);
    return !words.empty() && is_text(words[0]) ? std::string_view(words[0].text) : otherwise;
  };
  if (name == "print_usage") code_.raise("function:error", "an invalid call");
  if (name == "error") {
    // error('') does nothing, and a message that is computed may be empty.
    if (arguments.empty() ||
        (arguments[0].kind == Expression::Kind::name || (is_text(arguments[0]) && arguments[0].text.empty())))
      code_.refuse("this form of error");
    code_.raise("function:error", message_in(arguments, "error was called"));
  }
  if (arguments.empty() || (arguments.size() > 1 && !is_text(arguments[1])))
    code_.refuse("this form of assert");
  code_.fail_if("!" + truth(arguments[0], false).code, "function:error",
                message_in(arguments.subspan(1), "an assertion failed"));
}

}  // namespace gpulab::translate
