#include "dispatch.hpp"

#include <octave/load-path.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>
#include <octave/pt-eval.h>
#include <octave/symtab.h>

#include "barrier.hpp"
#include "calls.hpp"
#include "method_files.hpp"
#include "method_help.hpp"
#include "octave_interpreter.hpp"
#include "precedence.hpp"
#include "source_line.hpp"

namespace gpulab::octave_host {
namespace {

// Projects ship stand-ins for these, for users who lack the toolbox.
bool is_toolbox_method(std::string_view name) { return name == "gather" || name == "pagefun"; }

class Method : public octave_builtin {
 public:
  Method(const std::string& name, Body body, const std::string& class_name)
      : octave_builtin(fcn{}, name),
        body_(std::move(body)),
        gives_way_(class_name == "gpuArray" && !is_toolbox_method(name)) {
    push_dispatch_class(class_name);
    lock();
  }

  std::string doc_string(const std::string& /*method*/) const override { return help_for_method(name()); }

  // A handle such as @sum prefers only a function that says it is a method.
  bool is_legacy_method(const std::string& name) const override {
    return name.empty() || handles_dispatch_class(name);
  }

  // An overriding function is called before this has a frame, so that it sees its caller as it would on the
  // host.
  octave_value_list call(octave::tree_evaluator& evaluator, int outputs,
                         const octave_value_list& arguments) override {
    if (!gives_way_) return octave_builtin::call(evaluator, outputs, arguments);
    const octave_value overriding = overrides_.find(arguments);
    if (overriding.is_undefined()) return octave_builtin::call(evaluator, outputs, arguments);
    if (!overriding.is_dld_function())
      return overriding.function_value()->call(evaluator, outputs, arguments);
    return guarded([&] { return fall_back(name(), {}, arguments, outputs_wanted(outputs)); });
  }

  octave_value_list execute(octave::tree_evaluator& evaluator, int outputs,
                            const octave_value_list& arguments) override {
    const KeepAllOutputs keep(evaluator);
    return guarded([&] { return body_(arguments, outputs_wanted(outputs)); });
  }

 private:
  Body body_;
  bool gives_way_;
  OverrideFinder overrides_{name()};
};

class WrappedBuiltIn : public octave_builtin {
 public:
  WrappedBuiltIn(octave_builtin& original, Wrapper wrapper)
      : octave_builtin(fcn{}, original.name(), original.src_file_name(), original.doc_string()),
        keep_alive_(&original, true),
        original_(original),
        wrapper_(std::move(wrapper)) {}

  octave_value_list execute(octave::tree_evaluator& evaluator, int outputs,
                            const octave_value_list& arguments) override {
    const Body original = [&](const octave_value_list& passed, int taken) {
      return original_.execute(evaluator, taken, passed);
    };
    return guarded([&] { return wrapper_(original, arguments, outputs_wanted(outputs)); });
  }

 private:
  octave_value keep_alive_;
  octave_builtin& original_;
  Wrapper wrapper_;
};

// Looks the file up at each call, so that a user's own of that name still wins.
class WrappedFile : public octave_builtin {
 public:
  WrappedFile(octave::symbol_table& symbols, const std::string& name, Wrapper wrapper)
      : octave_builtin(fcn{}, name), symbols_(symbols), wrapper_(std::move(wrapper)) {
    lock();
  }

  octave_value_list execute(octave::tree_evaluator& /*evaluator*/, int outputs,
                            const octave_value_list& arguments) override {
    const Body original = [&](const octave_value_list& passed, int taken) {
      return octave::feval(symbols_.find_user_function(name()), passed, taken);
    };
    return guarded([&] { return wrapper_(original, arguments, outputs_wanted(outputs)); });
  }

  std::string doc_string(const std::string& /*method*/) const override {
    bool found = false;
    return octave::get_help_from_file(name(), found);
  }

 private:
  octave::symbol_table& symbols_;
  Wrapper wrapper_;
};

// It does not say that it is a method, so that a handle keeps the function that it was made from.
class HostMethod : public octave_builtin {
 public:
  HostMethod(const std::string& name, std::shared_ptr<Wrapper> wrapper, std::string class_name)
      : octave_builtin(fcn{}, name), wrapper_(std::move(wrapper)), class_(std::move(class_name)) {
    push_dispatch_class(class_);
    lock();
  }

  // Octave replaces a cached method whose file is not the one on the path, as by a user's @double/mean.m.
  std::string fcn_file_name() const override {
    return octave_interpreter().get_load_path().find_method(class_, name()).empty() ? "" : "/";
  }

  // It has no frame, so that the function sees its caller.
  octave_value_list call(octave::tree_evaluator& evaluator, int outputs,
                         const octave_value_list& arguments) override {
    const octave_value found = overrides_.find_plain();
    octave_function* function = found.is_defined() ? found.function_value() : nullptr;
    if (function != nullptr && author_of(function->fcn_file_name()) != Author::octave &&
        !method_stands_for(name(), function->fcn_file_name()))
      return function->call(evaluator, outputs, arguments);
    const Body original = [&](const octave_value_list& passed, int taken) {
      if (function == nullptr) error_with_id("Octave:undefined-function", "'%s' undefined", name().c_str());
      return function->call(evaluator, taken, passed);
    };
    return guarded([&] { return (*wrapper_)(original, arguments, outputs_wanted(outputs)); });
  }

 private:
  std::shared_ptr<Wrapper> wrapper_;
  std::string class_;
  OverrideFinder overrides_{name()};
};

// Looking a method up caches a built-in that claims the class, and the cache outlives that built-in.
void cache_method(octave::symbol_table& symbols, octave_builtin* method, const std::string& class_name) {
  const std::string name = method->name();
  const octave_value original = symbols.find_built_in_function(name);
  symbols.install_built_in_function(name, octave_value(method));
  symbols.find_method(name, class_name);
  symbols.install_built_in_function(name, original);
}

}  // namespace

void install_method(octave::symbol_table& symbols, const std::string& name, Body body,
                    const std::string& class_name) {
  cache_method(symbols, new Method(name, std::move(body), class_name), class_name);
}

void install_fallback(octave::symbol_table& symbols, const std::string& name) {
  install_method(symbols, name, [name](const auto& arguments, int outputs) {
    return fall_back(name, {}, arguments, outputs);
  });
}

void wrap_function(octave::symbol_table& symbols, const std::string& name, Wrapper wrapper) {
  const octave_value original = symbols.find_built_in_function(name);
  if (auto* built_in = dynamic_cast<octave_builtin*>(original.function_value(true))) {
    symbols.install_built_in_function(name, octave_value(new WrappedBuiltIn(*built_in, std::move(wrapper))));
  } else {
    symbols.install_cmdline_function(name, octave_value(new WrappedFile(symbols, name, std::move(wrapper))));
  }
}

void wrap_host_calls(octave::symbol_table& symbols, const std::string& name, Wrapper wrapper) {
  if (symbols.is_built_in_function_name(name)) return wrap_function(symbols, name, std::move(wrapper));
  const auto shared = std::make_shared<Wrapper>(std::move(wrapper));
  for (const char* class_name : {"double", "single", "logical", "char", "function_handle", "int8", "int16",
                                 "int32", "int64", "uint8", "uint16", "uint32", "uint64"})
    cache_method(symbols, new HostMethod(name, shared, class_name), class_name);
}

void allow_host_rows(octave::symbol_table& symbols) {
  for (const char* name : {"double", "single", "logical", "char", "cell", "int8", "int16", "int32", "int64",
                           "uint8", "uint16", "uint32", "uint64"}) {
    symbols.install_built_in_dispatch("horzcat", name);
    symbols.install_built_in_dispatch("vertcat", name);
  }
}

}  // namespace gpulab::octave_host
