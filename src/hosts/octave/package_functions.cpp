#include "package_functions.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/help.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>
#include <octave/symtab.h>

#include "calls.hpp"

namespace gpulab::octave_host {
namespace {

// Octave 7 warns that a file +gpulab/eval.m shadows eval, so gpulab.NAME is built in, with the help of
// gpulab_NAME.m.
class PackageFunction : public octave_builtin {
 public:
  PackageFunction(const std::string& name, fcn body)
      : octave_builtin(body, "gpulab." + name), file_("gpulab_" + name) {}

  std::string doc_string(const std::string& /*method*/) const override {
    bool found = false;
    return octave::get_help_from_file(file_, found);
  }

 private:
  std::string file_;
};

// Octave 7 cannot index what a package's function file returns, as in gpulab.stats().launches.
class Stats : public octave_builtin {
 public:
  Stats() : octave_builtin(run, "gpulab.stats") { lock(); }

  octave_value_list subsref(const std::string& type, const std::list<octave_value_list>& subscripts,
                            int outputs) override {
    return run(subscripts.front(), 1)(0).next_subsref(outputs, type, subscripts);
  }

  std::string doc_string(const std::string& /*method*/) const override {
    bool found = false;
    return octave::get_help_from_file(octave::file_in_path("+gpulab/stats.m", ""), found);
  }

 private:
  static octave_value_list run(const octave_value_list& arguments, int outputs) {
    return octave_host::call(function_named("stats"), arguments, outputs);
  }
};

}  // namespace

void install_package_functions(octave::symbol_table& symbols) {
  const auto install = [&](const std::string& name, octave_builtin::fcn body) {
    symbols.install_built_in_function("gpulab." + name, octave_value(new PackageFunction(name, body)));
  };
  install("eval", [](const octave_value_list& arrays, int outputs) {
    return call(function_named("eval"), arrays, outputs);
  });
  install("load", [](const octave_value_list& arguments, int outputs) {
    return octave::feval("gpulab_load", arguments, outputs);
  });
  symbols.install_cmdline_function("gpulab.stats", octave_value(new Stats));
}

}  // namespace gpulab::octave_host
