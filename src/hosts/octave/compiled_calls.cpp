#include "compiled_calls.hpp"

#include <octave/load-path.h>
#include <octave/ov-builtin.h>
#include <octave/ov-fcn-handle.h>
#include <octave/ov-null-mat.h>
#include <octave/parse.h>
#include <octave/pt-eval.h>

#include <unordered_map>

#include "barrier.hpp"
#include "builtins/table.hpp"
#include "compile/attempt.hpp"
#include "compile/interpreter.hpp"
#include "compiled_items.hpp"
#include "function_handles.hpp"
#include "method_files.hpp"
#include "octave_interpreter.hpp"
#include "precedence.hpp"

namespace gpulab::octave_host {
namespace {

using compile::Item;
using compile::Items;

template <class Action>
auto catching_errors(Action action) {
  try {
    return action();
  } catch (const octave::execution_exception&) {
    octave_interpreter().recover_from_exception();
    throw compile::HostFailure{std::current_exception()};
  }
}

class OctaveInterpreter final : public compile::Interpreter {
 public:
  Items call(std::string_view function, std::span<const Item> arguments, int outputs) override {
    const octave_value_list returned = catching_errors([&] {
      return function.starts_with('@') ? octave::feval(anonymous(function), to_host(arguments), outputs)
                                       : octave::feval(std::string(function), to_host(arguments), outputs);
    });
    Items results;
    for (octave_idx_type index = 0; index < returned.length() && returned(index).is_defined(); ++index)
      results.push_back(to_item(returned(index)));
    return results;
  }

  Item assign(Item target, std::span<const Item> subscripts, const Item* value) override {
    octave_value container = to_host(target);
    target = {};
    catching_errors([&] {
      container.assign(octave_value::op_asn_eq, "(", {to_host(subscripts)},
                       value != nullptr ? to_host(*value) : octave_null_matrix::instance);
    });
    return to_item(container);
  }

  compile::Structure captured(const Callable& function) override {
    const octave_value workspace = workspace_of(function);
    if (!workspace.iscell() || workspace.isempty()) return {};
    if (workspace.numel() > 1) compile::refuse("a function that shares variables with a nested one");
    return to_structure(workspace.cell_value()(0).scalar_map_value());
  }

  bool may_be_users(const std::string& name, const Callable& caller, const std::string& /*file*/) override {
    return !overrides_of(name).are_none() || sees_scoped_function(caller, name);
  }

  bool has_users_method(const std::string& name) override {
    return overrides_of(name).has_overloads() &&
           std::ranges::any_of(octave_interpreter().get_load_path().overloads(name), compile::is_plain_class);
  }

  std::set<std::string> method_files() override { return method_file_names(); }
  bool prefers_users_functions() const override { return true; }
  bool has_lasting_values() const override { return true; }

  void poll_interrupt() override { octave_quit(); }

 private:
  OverrideFinder& overrides_of(const std::string& name) {
    return overrides_.try_emplace(name, name).first->second;
  }

  const octave_value& anonymous(std::string_view text) {
    const auto found = anonymous_.find(text);
    if (found != anonymous_.end()) return found->second;
    return anonymous_.emplace(text, octave::feval("str2func", ovl(std::string(text)), 1)(0)).first->second;
  }

  std::map<std::string, octave_value, std::less<>> anonymous_;
  std::unordered_map<std::string, OverrideFinder> overrides_;
};

std::optional<octave_value_list> try_compiled(double number, const octave_value& action,
                                              const octave_value_list& given, int outputs) {
  const KeepAllOutputs keep(octave_interpreter().get_evaluator());
  const auto results = compile::run_compiled(number, outputs, [&](Items& items) {
    items.push_back(to_item(action));
    for (octave_idx_type index = 0; index < given.length(); ++index) items.push_back(to_item(given(index)));
  });
  return results ? std::optional(to_host(compile::all(*results))) : std::nullopt;
}

octave_value_list call_compiled(double which, const octave_value& action, const octave_value_list& given,
                                int outputs) {
  if (auto results = guarded([&] { return try_compiled(which, action, given, outputs_wanted(outputs)); }))
    return *std::move(results);
  const octave_value_list plain = octave::feval(action, given, outputs);
  guarded([&] { return function_named("ran_plainly")(std::array{number(which)}, 0); });
  return plain;
}

// It is the anonymous function that it was made from, but a call skips that, which costs as much as a short
// step.
class DirectHandle final : public octave_fcn_handle {
 public:
  DirectHandle(const octave_fcn_handle& wrapper, double number, const octave_value& action)
      : octave_fcn_handle(wrapper), number_(number), action_(action) {}

  using octave_fcn_handle::subsref;
  octave_value_list subsref(const std::string& kinds, const std::list<octave_value_list>& subscripts,
                            int outputs) override {
    return kinds == "(" ? call_compiled(number_, action_, subscripts.front(), outputs)
                        : octave_fcn_handle::subsref(kinds, subscripts, outputs);
  }

 private:
  double number_;
  octave_value action_;
};

void require_handle(const octave_value_list& given, octave_idx_type index) {
  if (given.length() <= index || !given(index).is_function_handle())
    error_with_id("gpulab:call:badArgument", "this function is internal. See help gpulab.compile");
}

octave_value_list run_numbered(const octave_value_list& given, int outputs) {
  require_handle(given, 1);
  return call_compiled(given(0).double_value(), given(1), given.slice(2, given.length() - 2), outputs);
}

octave_value_list make_direct_handle(const octave_value_list& given, int /*outputs*/) {
  require_handle(given, 1);
  require_handle(given, 2);
  return octave_value(new DirectHandle(*given(2).fcn_handle_value(), given(0).double_value(), given(1)));
}

}  // namespace

void install_compiled_calls(octave::symbol_table& symbols) {
  compile::set_interpreter(*new OctaveInterpreter);
  symbols.install_built_in_function("gpulab_run_compiled",
                                    octave_value(new octave_builtin(run_numbered, "gpulab_run_compiled")));
  symbols.install_built_in_function(
      "gpulab_compiled_handle",
      octave_value(new octave_builtin(make_direct_handle, "gpulab_compiled_handle")));
}

}  // namespace gpulab::octave_host
