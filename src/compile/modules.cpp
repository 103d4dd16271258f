#include "compile/modules.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "compile/interpreter.hpp"
#include "translate/syntax/parser.hpp"

namespace gpulab::compile {
namespace {

using translate::FunctionSyntax;

constexpr std::size_t most_sources = 256;

constexpr std::pair<std::string_view, Intrinsic> intrinsics[] = {
    {"nargin", Intrinsic::nargin},
    {"nargout", Intrinsic::nargout},
    {"narginchk", Intrinsic::narginchk},
    {"exist", Intrinsic::exist},
    {"error", Intrinsic::error},
    {"feval", Intrinsic::feval},
    {"gpulab_run_compiled", Intrinsic::compiled},
    {"gpulab_call", Intrinsic::expression},
    {"gpulab.eval", Intrinsic::evaluate},
    {"arrayfun", Intrinsic::applier},
    {"bsxfun", Intrinsic::applier},
    {"pagefun", Intrinsic::applier},
};

Intrinsic intrinsic_named(std::string_view name) {
  const auto* found = std::ranges::find(intrinsics, name, &std::pair<std::string_view, Intrinsic>::first);
  return found == std::end(intrinsics) ? Intrinsic::no : found->second;
}

const FunctionSyntax* local_function(const Source& source, std::string_view name) {
  if (!source.functions) return nullptr;
  const auto found = std::ranges::find(*source.functions, name, &FunctionSyntax::name);
  return found == source.functions->end() ? nullptr : found->get();
}

// A handle's name may start with packages. A file's first function goes by the file's name.
const FunctionSyntax* function_in(const Module& module, std::string_view name) {
  const Source& source = *module.source;
  if (source.anonymous) return source.anonymous.get();
  name.remove_prefix(name.find_last_of("./") + 1);
  const bool is_first =
      !module.definition.text.empty() || module.definition.file.ends_with(fmt::format("/{}.m", name));
  return is_first && !source.functions->empty() ? source.functions->front().get()
                                                : local_function(source, name);
}

Resolutions::Lookup lookup_of(const Instance& caller, int name, const Callee& callee) {
  const auto id_of = [](const Instance* instance) {
    return instance == nullptr ? Resolutions::FunctionId()
                               : Resolutions::FunctionId{&instance->bound, instance->module.number};
  };
  return {id_of(&caller), name, id_of(callee.instance), callee.pure, callee.intrinsic, callee.is_replaced};
}

}  // namespace

const BoundFunction& Source::bound_function_of(const FunctionSyntax& function) {
  if (!function.nested.empty()) refuse(fmt::format("the nested functions of '{}'", function.name));
  return bound_functions.try_emplace(&function, function).first->second;
}

std::shared_ptr<Source> Modules::source_of(const Definition& definition) {
  // Never destroyed, since records hold values of the host's.
  static auto& sources = *new std::unordered_map<std::string, std::shared_ptr<Source>>;
  const std::string& text = definition.text;
  if (sources.size() >= most_sources) sources.clear();
  try {
    const auto file = text.empty() ? translate::parsed_file(definition.file) : nullptr;
    if (text.empty()) files.emplace_back(definition.file, file);
    if (text.empty() && !file) refuse(fmt::format("the file {}, which cannot be read", definition.file));
    std::shared_ptr<Source>& source = sources[text.empty() ? definition.file : text];
    if (source && (!file || source->functions == file)) return source;
    Source made{file, nullptr, {}};
    if (text.starts_with('@')) {
      made.anonymous = translate::parse_anonymous_function(text);
    } else if (!file) {
      made.functions = std::make_shared<const translate::ParsedFile>(translate::parse_functions(text));
    }
    return source = std::make_shared<Source>(std::move(made));
  } catch (const translate::SyntaxError& problem) {
    if (text.empty()) files.emplace_back(definition.file, nullptr);
    refuse(fmt::format("{}, in line {} of {}", problem.what(), problem.line,
                       text.empty() ? definition.file : "its text"));
  }
}

Instance& Modules::instance_of(const BoundFunction& bound, Module& module) {
  const auto [found, is_new] = instances_.try_emplace({&bound, &module}, Instance{bound, module, {}});
  if (is_new) found->second.callees.resize(bound.names.size());
  return found->second;
}

Callee Modules::pure_callee(const std::string& name) {
  const Callee callee{nullptr, pure_function(name), intrinsic_named(name)};
  if (callee.pure == nullptr && callee.intrinsic == Intrinsic::no)
    refuse(
        fmt::format("'{}', which may depend on more than its arguments, or do more than give results", name));
  if (interpreter().has_users_method(name))
    refuse(fmt::format("'{}', which is also a method of the user's", name));
  return callee;
}

Callee Modules::callee(const Handle& function) {
  const std::string name = function->name();
  Definition definition = function->definition();
  const bool has_source = !definition.text.empty() || !definition.file.empty();
  if (!name.empty() && (!has_source || definition.is_stock || definition.is_added)) {
    Callee resolved = pure_callee(name);
    resolved.is_replaced = definition.is_added;
    return resolved;
  }
  if (!has_source) refuse("a function whose source is not known");
  // Which of the two a gpuArray reaches depends on the host.
  const PureFunction* pure = pure_function(name);
  const bool hides_method =
      pure != nullptr && pure->is_method_file && interpreter().prefers_users_functions();
  if ((pure != nullptr && !hides_method) || intrinsic_named(name) != Intrinsic::no ||
      (!name.empty() && interpreter().has_users_method(name)))
    refuse(fmt::format("'{}', a name that several functions have", name));
  std::shared_ptr<Source> source = source_of(definition);
  Module& module =
      modules_.emplace_back(Module{function, std::move(definition), std::move(source), modules_.size()});
  const FunctionSyntax* syntax = function_in(module, name);
  if (syntax == nullptr) refuse(fmt::format("'{}', which is a nested function or a script", name));
  return {&instance_of(module.source->bound_function_of(*syntax), module)};
}

Callee Modules::find(Instance& caller, const std::string& name) {
  Module& module = caller.module;
  const FunctionSyntax* local = local_function(*module.source, name);
  if (local != nullptr && local != module.source->functions->front().get())
    return {&instance_of(module.source->bound_function_of(*local), module)};
  const bool is_gpulabs = name.starts_with("gpuArray.") || name.starts_with("gpulab");
  const bool is_pure = pure_function(name) != nullptr || intrinsic_named(name) != Intrinsic::no;
  const bool is_hosts = is_pure && !interpreter().may_be_users(name, *module.handle, module.definition.file);
  const Handle found = is_gpulabs || is_hosts ? nullptr : module.handle->find(name);
  if (!found && !is_pure && caller.bound.syntax.variables.contains(name))
    fail("call:undefined", "'{}' is not set", name);
  if (!found) return pure_callee(name);
  // So that recursion looks each name up once.
  if (local != nullptr && found->definition().file == module.definition.file &&
      module.definition.text.empty())
    return {&instance_of(module.source->bound_function_of(*local), module)};
  return callee(found);
}

const Callee& Modules::callee(Instance& caller, int name) {
  std::optional<Callee>& resolved = caller.callees[name];
  if (resolved) return *resolved;
  resolved = find(caller, caller.bound.names[name]);
  looked_up_.emplace_back(&caller, name);
  return *resolved;
}

Resolutions Modules::resolutions() const {
  Resolutions all;
  for (const Module& module : modules_) all.sources.push_back(module.source);
  for (const auto& [caller, name] : looked_up_)
    all.lookups.push_back(lookup_of(*caller, name, caller->callees[name].value_or(Callee())));
  return all;
}

bool Modules::still_has(const Resolutions& earlier) {
  // A BoundFunction lives only as long as its source.
  const auto are_sources_same = [&] {
    return modules_.size() <= earlier.sources.size() &&
           std::ranges::all_of(modules_, [&](const Module& module) {
             return module.source == earlier.sources[module.number].lock();
           });
  };
  const auto is_same = [&](const Resolutions::Lookup& lookup) {
    if (!are_sources_same() || lookup.caller.module >= modules_.size()) return false;
    Instance& caller = instance_of(*lookup.caller.bound, modules_[lookup.caller.module]);
    return lookup == lookup_of(caller, lookup.name, callee(caller, lookup.name));
  };
  // If a name has no meaning now, the run says so, with its line.
  try {
    return std::ranges::all_of(earlier.lookups, is_same) && are_sources_same() &&
           modules_.size() == earlier.sources.size();
  } catch (const Refusal&) {
    return false;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace gpulab::compile
