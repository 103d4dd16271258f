#include "function_handles.hpp"

#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/parse.h>

#include "core/error.hpp"
#include "function_text.hpp"
#include "octave_interpreter.hpp"
#include "source_line.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

octave::symbol_table& symbols() { return octave_interpreter().get_symbol_table(); }

class OctaveFunction : public Callable {
 public:
  // `function` is a handle, or a function that was found from `handle`'s body.
  OctaveFunction(const octave_value& function, const octave_value& handle, std::string name)
      : function_(function), handle_(handle), name_(std::move(name)) {}

  std::string name() const override { return name_; }
  const octave_value& handle() const { return handle_; }

  std::vector<Value> operator()(std::span<const Value> arguments, int outputs) const override {
    octave_value_list list;
    for (const Value& argument : arguments) list.append(to_octave(Value(argument)));
    const octave_value_list returned = octave::feval(function_, list, outputs);
    std::vector<Value> results;
    for (int index = 0; index < outputs; ++index) {
      if (index >= returned.length() || returned(index).is_undefined()) {
        fail("call:outputCount", "a function gave {} output(s) where {} were needed", index, outputs);
      }
      results.push_back(to_value(returned(index).get_rep()));
    }
    return results;
  }

  Definition definition() const override {
    if (name_.empty()) return anonymous_definition(function_);
    const octave_value function = target();
    if (!function.is_user_function()) return {};
    const octave_user_function& code = *function.user_function_value();
    const std::string file = code.fcn_file_name();
    const bool is_in_function_file =
        code.is_subfunction() || code.is_nested_function() || file.ends_with('/' + code.name() + ".m");
    if (!is_in_function_file) return typed_definition(function);
    const Author author = author_of(file);
    return {{}, file, {}, code.is_system_fcn_file(), author == Author::gpulab || author == Author::package};
  }

  std::optional<Value> captured(const std::string& variable) const override {
    if (workspace_.is_undefined()) workspace_ = handle_.fcn_handle_value()->workspace();
    if (!workspace_.iscell()) return {};
    const Cell frames = workspace_.cell_value();
    for (octave_idx_type frame = 0; frame < frames.numel(); ++frame) {
      const octave_value value = frames(frame).scalar_map_value().getfield(variable);
      if (value.is_defined()) return to_value(value.get_rep());
    }
    return {};
  }

  Handle find(const std::string& function) const override {
    const octave_value own = target();
    if (!own.is_user_function()) return {};
    const octave_value found = symbols().find_function(function, own.user_function_value()->scope());
    return found.is_user_function() ? std::make_shared<const OctaveFunction>(found, handle_, function)
                                    : nullptr;
  }

  bool sees_scoped(const std::string& function) const {
    const octave_value own = target();
    return own.is_user_function() &&
           symbols().find_scoped_function(function, own.user_function_value()->scope()).is_defined();
  }

 private:
  octave_value target() const {
    if (!function_.is_function_handle()) return function_;
    const octave_value bound = function_.fcn_handle_value()->fcn_val();
    return bound.is_defined() ? bound : symbols().find_function(name_);
  }

  octave_value function_;
  octave_value handle_;
  std::string name_;
  mutable octave_value workspace_;
};

}  // namespace

octave_value workspace_of(const Callable& function) {
  return dynamic_cast<const OctaveFunction&>(function).handle().fcn_handle_value()->workspace();
}

bool sees_scoped_function(const Callable& caller, const std::string& name) {
  const auto* own = dynamic_cast<const OctaveFunction*>(&caller);
  return own == nullptr || own->sees_scoped(name);
}

Handle to_handle(const octave_value& handle) {
  const octave_fcn_handle& function = *handle.fcn_handle_value();
  return std::make_shared<const OctaveFunction>(handle, handle,
                                                function.is_anonymous() ? "" : function.fcn_name());
}

}  // namespace gpulab::octave_host
