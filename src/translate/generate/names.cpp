// What names mean: variables, captured values, and functions of the user's.
#include <algorithm>
#include <filesystem>

#include "builtins/table.hpp"
#include "translate/generate/translator.hpp"
#include "translate/syntax/parser.hpp"

namespace gpulab::translate {
namespace {

void collect(const ParsedFile& functions, std::string_view name, std::vector<const FunctionSyntax*>& found) {
  for (const auto& function : functions) {
    if (function->name == name) found.push_back(function.get());
    collect(function->nested, name, found);
  }
}

// A handle's name may start with packages or enclosing functions. A file's first function goes by the file's.
const FunctionSyntax* function_in(const ParsedSource& source, std::string_view name) {
  name.remove_prefix(name.find_last_of("./") + 1);
  const Definition& definition = source.definition;
  if (!source.functions->empty() &&
      (!definition.text.empty() || std::filesystem::path(definition.file).stem() == name))
    return source.functions->front().get();
  std::vector<const FunctionSyntax*> found;
  collect(*source.functions, name, found);
  return found.size() == 1 ? found.front() : nullptr;
}

const FunctionSyntax* among(const ParsedFile& functions, std::string_view name) {
  for (const auto& function : functions) {
    if (function->name == name) return function.get();
  }
  return nullptr;
}

}  // namespace

std::optional<Term> Translator::ask_host(HostQuestion::Kind kind, std::size_t subject,
                                         const std::string& name) {
  const std::tuple key(kind, subject, name);
  if (const auto known = asked_.find(key); known != asked_.end()) return known->second;
  HostQuestion& question = dependencies_.questions.emplace_back(HostQuestion{kind, subject, name});
  answers_.push_back(ask(question, answers_));
  question.fingerprint = fingerprint_of(answers_.back());
  return asked_[key] = answers_.back() ? std::optional(term_of(answers_.size() - 1, name)) : std::nullopt;
}

// Numbers and sizes are operands, so other values need no other kernel.
Term Translator::term_of(std::size_t answer, std::string_view name) {
  const Value& value = *answers_[answer];
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (std::holds_alternative<Record>(value)) return Structure{answer};
  if (std::holds_alternative<Handle>(value)) return closure_of(answer);
  if (!has_elements(value)) code_.refuse(fmt::format("'{}', which is {}", name, gpulab::describe(value)));
  const ElementType type = gpulab::type_of(value);
  const Shape shape = shape_of(value);
  if (shape.is_scalar()) {
    Number number = code_.add_operand(type, {Binding::Kind::answer, answer});
    number.stays_complex = is_complex_on_host(value);
    return number;
  }
  LookupTable table{type, code_.add_table(type, answer), {}};
  for (std::size_t dimension = 0; dimension < shape.rank(); ++dimension) {
    table.extents.push_back(
        dimension == 0 && shape[0] == 1
            ? literal(1, ElementType::int64)
            : code_.add_operand(ElementType::int64, {Binding::Kind::extent, answer, dimension}));
  }
  return table;
}

std::shared_ptr<const ParsedSource> Translator::parse(Definition definition) {
  const auto source = std::make_shared<ParsedSource>(ParsedSource{std::move(definition), {}, {}});
  const std::string& text = source->definition.text;
  const std::string& file = source->definition.file;
  try {
    if (text.starts_with('@')) {
      source->anonymous = parse_anonymous_function(text);
    } else {
      source->functions =
          text.empty() ? parsed_file(file) : std::make_shared<const ParsedFile>(parse_functions(text));
    }
  } catch (const SyntaxError& problem) {
    decline(
        fmt::format("{} ({}, line {})", problem.what(),
                    text.empty() ? file : "in " + text.substr(0, std::min<std::size_t>(text.find('\n'), 80)),
                    problem.line));
  }
  if (text.empty() && !source->functions)
    decline(fmt::format("a function whose file {} cannot be read", file));
  if (text.empty()) dependencies_.files.emplace_back(file, source->functions);
  return source;
}

Callee Translator::closure_of(std::size_t answer) {
  const Callable& function = *std::get<Handle>(*answers_[answer]);
  Closure closure{function.name()};
  Definition definition = function.definition();
  const bool has_source = !definition.text.empty() || !definition.file.empty();
  if (has_source && !(definition.is_stock && is_built_in(closure.name))) {
    const std::shared_ptr<const ParsedSource> source = parse(std::move(definition));
    closure.syntax = source->anonymous ? source->anonymous.get() : function_in(*source, closure.name);
    if (closure.syntax == nullptr)
      decline(fmt::format("'{}', which {} does not define just once", closure.name, source->definition.file));
    closure.scope = {answer, source, source->anonymous ? nullptr : closure.syntax,
                     source->anonymous || closure.syntax->parent != nullptr};
  }
  return std::make_shared<const Closure>(std::move(closure));
}

// Whether a nested function has this name in common with a function around it.
bool Translator::is_shared(const std::string& name, Names FunctionSyntax::*list) const {
  for (const FunctionSyntax* inner = frame_->closure.scope.named;
       inner != nullptr && inner->parent != nullptr; inner = inner->parent) {
    const bool is_its_own =
        std::ranges::count(inner->parameters, name) + std::ranges::count(inner->outputs, name) > 0;
    if (is_its_own && inner == frame_->closure.scope.named) return false;
    if ((inner->parent->*list).contains(name)) return true;
  }
  return false;
}

std::optional<Term> Translator::variable_named(const std::string& name) {
  if (const auto found = frame_->variables->find(name); found != frame_->variables->end()) {
    if (std::holds_alternative<Unset>(found->second))
      code_.raise(
          "function:undefined",
          fmt::format("'{}' is empty, because its loop did not run. Test for that case before the loop",
                      name));
    return found->second;
  }
  const Scope& scope = frame_->closure.scope;
  if (scope.named != nullptr && !is_shared(name, &FunctionSyntax::mentions)) return std::nullopt;
  std::optional<Term> captured =
      scope.has_workspace ? ask_host(HostQuestion::Kind::captured, scope.answer, name) : std::nullopt;
  if (!captured && is_shared(name, &FunctionSyntax::variables))
    code_.refuse(fmt::format("'{}', a variable of the enclosing function", name));
  return captured;
}

Callee Translator::function_named(const std::string& name) {
  Scope scope = frame_->closure.scope;
  const FunctionSyntax* local = nullptr;
  for (const FunctionSyntax* around = scope.named; around != nullptr && local == nullptr;
       around = around->parent)
    local = among(around->nested, name);
  // A function that is nested in the caller would share the caller's variables, which the host has not.
  scope.has_workspace &= local != nullptr && local->parent != scope.named;
  if (local == nullptr && scope.named != nullptr) local = among(*scope.source->functions, name);
  if (local != nullptr) {
    scope.named = local;
    return std::make_shared<const Closure>(Closure{name, local, scope});
  }
  if (const auto found = ask_host(HostQuestion::Kind::function, scope.answer, name))
    return std::get<Callee>(*found);
  const bool is_variable = frame_->closure.syntax->variables.contains(name);
  if (is_variable && !is_built_in(name))
    code_.raise("function:undefined", fmt::format("'{}' is not set", name));
  return std::make_shared<const Closure>(Closure{name});
}

}  // namespace gpulab::translate
