#include "host_forms.hpp"

#include <octave/parse.h>
#include <octave/symtab.h>

#include <numbers>
#include <optional>
#include <set>

#include "barrier.hpp"
#include "builtins/table.hpp"
#include "core/name_list.hpp"
#include "method_files.hpp"
#include "source_line.hpp"
#include "toolchain/locations.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

using OptionalResults = std::optional<octave_value_list>;

std::string_view name_being_served;

bool is_number_array(const octave_value& value) { return value.isnumeric() || value.islogical(); }

bool ends_with_prototype(const octave_value_list& arguments) {
  const octave_idx_type count = arguments.length();
  return count > 1 && arguments(count - 2).is_string() && arguments(count - 2).rows() == 1 &&
         arguments(count - 2).string_value() == "like" && is_number_array(arguments(count - 1));
}

// The class takes the prototype's place, so the host does the work, and draws from its own stream.
octave_value like_on_host(const std::string& name, const Body& original, octave_value_list arguments) {
  const octave_value prototype = arguments(arguments.length() - 1);
  arguments.resize(arguments.length() - 1);
  arguments(arguments.length() - 1) = prototype.class_name();
  octave_value made = original(arguments, 1)(0);
  if (prototype.iscomplex() && name.starts_with("rand")) {
    made = octave::feval("complex", ovl(made, original(arguments, 1)(0)), 1)(0);
    if (name == "randn") made = octave::binary_op(octave_value::op_div, made, std::numbers::sqrt2);
  }
  return prototype.issparse() ? octave::feval("sparse", ovl(made), 1)(0) : made;
}

// Other errors are about the data, and must not start the device.
bool is_about_the_form(const std::string& name, const octave::execution_exception& refusal,
                       const octave_value_list& arguments) {
  for (octave_idx_type index = 0; index < arguments.length(); ++index) {
    if (arguments(index).is_string()) return true;
    if (arguments(index).ndims() > 2 && method_file_names().contains(name)) return true;  // as for a volume
  }
  return refusal.identifier() == "Octave:invalid-fun-call" ||
         refusal.message().find("DIM") != std::string::npos;
}

std::string form_of_call(const octave_value_list& arguments, int outputs) {
  std::string form = std::to_string(outputs);
  for (octave_idx_type index = 0; index < arguments.length(); ++index) {
    const octave_value& argument = arguments(index);
    form += ' ' + argument.type_name();
    if (argument.is_string() && argument.rows() == 1) form += argument.string_value();
    if (argument.isempty()) form += "[]";
  }
  return form;
}

class HostForms {
 public:
  explicit HostForms(std::string name) : name_(std::move(name)) {}

  octave_value_list operator()(const Body& original, const octave_value_list& arguments, int outputs) {
    if (is_surely_refused(arguments, outputs)) {
      if (OptionalResults results = answer(original, arguments, outputs, false)) return *results;
    }
    try {
      return original(arguments, outputs);
    } catch (const octave::execution_exception& refusal) {
      const bool is_missing = refusal.identifier() == "Octave:undefined-function" &&
                              refusal.message().starts_with('\'' + name_ + '\'');
      if (!is_missing && !is_about_the_form(name_, refusal, arguments)) throw;
      const OptionalResults results = answer(original, arguments, outputs, is_missing);
      if (!results) throw;
      if (refusal.identifier() == "Octave:invalid-fun-call")
        refused_.emplace(arguments.length(), form_of_call(arguments, outputs));
      return *results;
    }
  }

 private:
  // Octave runs makeinfo to word an invalid call, which is too slow for a loop. Its randi warns as it
  // refuses.
  bool is_surely_refused(const octave_value_list& arguments, int outputs) const {
    if (is_randi_) return ends_with_prototype(arguments);
    const auto alike = refused_.lower_bound({arguments.length(), {}});
    return alike != refused_.end() && alike->first == arguments.length() &&
           refused_.contains({arguments.length(), form_of_call(arguments, outputs)});
  }

  // Libraries were written for the bare host, and may count on a refusal.
  OptionalResults answer(const Body& original, const octave_value_list& arguments, int outputs,
                         bool is_missing) {
    if (environment_variable("GPULAB_HOST_FORMS") == "0" || is_serving_host_arrays(name_) ||
        is_library_running())
      return std::nullopt;
    try {
      if (!ends_with_prototype(arguments))
        return guarded([&] { return on_device(arguments, outputs, is_missing); });
      return ovl(like_on_host(name_, original, arguments));
    } catch (const octave::execution_exception& problem) {
      const std::string id = problem.identifier();
      if (is_missing || id.starts_with("gpulab:device:") || id.ends_with("outOfMemory")) throw;
      return std::nullopt;
    }
  }

  OptionalResults on_device(octave_value_list arguments, int outputs, bool is_missing) const {
    const auto entry = function_table().find(name_);
    const bool is_tables = entry != function_table().end() && !method_file_names().contains(name_);
    if (!is_missing && is_tables && !may_take(entry->second, arguments)) return std::nullopt;
    octave_idx_type first = 0;
    while (is_missing && first < arguments.length() && !is_number_array(arguments(first))) ++first;
    if (first == arguments.length() || !is_number_array(arguments(first))) return std::nullopt;
    // A function of the user's may have run once already.
    for (octave_idx_type index = 0; index < arguments.length(); ++index) {
      if (!is_missing && arguments(index).is_function_handle()) return std::nullopt;
    }
    const octave::unwind_protect_var<std::string_view> serving(name_being_served, name_);
    arguments(first) = upload_if_possible(arguments(first));
    return gather_within(octave::feval(name_, arguments, outputs));
  }

  static bool may_take(const Function& function, const octave_value_list& arguments) {
    const auto count = static_cast<std::size_t>(arguments.length());
    return function.reach == Reach::method && count >= function.min_arguments &&
           count <= function.max_arguments;
  }

  std::string name_;
  bool is_randi_ = name_ == "randi";
  std::set<std::pair<octave_idx_type, std::string>> refused_;  // by the number of arguments
};

// Programs catch the errors of chol to test a matrix.
bool may_have_more_forms(const Function& function) {
  constexpr std::string_view complete = "arrayfun bsxfun cast cat chol horzcat typecast vertcat";
  return function.reach == Reach::method && function.text_operands == 0 && !list_has(complete, function.name);
}

// eigs(@(x) G * x, n) has no gpuArray to dispatch on.
Wrapper with_host_forms_for_eigs(const std::string& name) {
  return [name, on_host = with_host_forms(name)](const Body& original, octave_value_list arguments,
                                                 int outputs) {
    static bool is_following = false;  // a fallback comes back here
    if (arguments.length() > 1 && arguments(0).is_function_handle() && !is_following) {
      const octave::unwind_protect_var<bool> following(is_following, true);
      arguments(1) = octave::feval("gpulab_eigs_size", arguments.slice(0, 2), 1)(0);
      if (arguments(1).class_name() == "gpuArray") return octave::feval(name, arguments, outputs);
    }
    return on_host(original, arguments, outputs);
  };
}

}  // namespace

Wrapper with_host_forms(const std::string& name) {
  return [forms = HostForms(name)](const Body& original, const auto& arguments, int outputs) mutable {
    return forms(original, arguments, outputs);
  };
}

void install_host_forms(octave::symbol_table& symbols) {
  std::set<std::string> names = method_file_names();
  for (const auto& [name, function] : function_table()) {
    const bool has_one_form = function.max_arguments == 1 && function.max_outputs == 1;
    if (may_have_more_forms(function) &&
        !(has_one_form && symbols.is_built_in_function_name(std::string(name))))
      names.emplace(name);
  }
  names.erase("griddedInterpolant");  // its result would give gpuArrays for host data
  for (const std::string& name : names)
    wrap_host_calls(symbols, name, name == "eigs" ? with_host_forms_for_eigs(name) : with_host_forms(name));
}

bool is_serving_host_arrays(std::string_view name) { return name == name_being_served; }

}  // namespace gpulab::octave_host
