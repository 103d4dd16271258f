#include "method_files.hpp"

#include <octave/help.h>
#include <octave/parse.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "calls.hpp"
#include "common/method_names.hpp"
#include "octave_interpreter.hpp"
#include "toolchain/words.hpp"

namespace gpulab::octave_host {
namespace {

namespace fs = std::filesystem;

std::string function_for(const std::string& name) { return std::string(hosts::method_file_prefix) + name; }

octave_scalar_map fields_of(const octave::execution_exception& problem) {
  octave_scalar_map fields;
  fields.assign("identifier", problem.identifier());
  fields.assign("message", problem.message());
  fields.assign("stack", octave::error_system::make_stack_map(problem.stack_info()));
  return fields;
}

const std::string& package_of(const std::string& name) {
  static std::map<std::string, std::string> known;
  const auto [entry, is_new] = known.try_emplace(name);
  if (is_new) {
    const std::vector<std::string> words = split_at(method_file_help(name), " \t\r\n");
    const auto label = std::ranges::find(words, "Package:");
    if (words.end() - label > 1) entry->second = label[1];
  }
  return entry->second;
}

}  // namespace

const std::set<std::string>& method_file_names() {
  static const std::set<std::string> names = hosts::method_files_in(module_folder());
  return names;
}

Body method_from_file(const std::string& name) {
  return [name, function = function_for(name)](const octave_value_list& arguments, int outputs) {
    octave_scalar_map problem;
    try {
      return octave::feval(function, arguments, outputs);
    } catch (const octave::execution_exception& raised) {
      problem = fields_of(raised);
      octave_interpreter().recover_from_exception();
    }
    const octave_value form = octave::feval("gpulab_declined_form", ovl(name, problem), 1)(0);
    return fall_back(name, form.string_value(), arguments, outputs);
  };
}

std::string method_file_help(const std::string& name) {
  bool found = false;
  return method_file_names().contains(name) ? octave::get_help_from_file(function_for(name), found) : "";
}

// pkg puts a package's function files in one folder NAME-VERSION, and its compiled ones under another.
bool method_stands_for(const std::string& name, const std::string& file) {
  const std::string& package = package_of(name);
  return !package.empty() && std::ranges::any_of(fs::path(file), [&](const fs::path& part) {
    const std::string& folder = part.native();
    const std::size_t dash = folder.rfind('-');
    return dash == package.size() && folder.starts_with(package) &&
           std::isdigit(folder[dash + 1] & 0xff) != 0;
  });
}

}  // namespace gpulab::octave_host
