#include "source_line.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/defaults.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-eval.h>
#include <octave/stack-frame.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "common/method_names.hpp"
#include "octave_interpreter.hpp"

namespace gpulab::octave_host {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

// gpulab's own files are in the folder of its module, or below it. `pkg` marks the folder of each package.
Author find_author(const std::string& file) {
  static const fs::path own = resolved(module_folder());
  static const std::array octaves = {resolved(octave::config::fcn_file_dir()),
                                     resolved(octave::config::oct_file_dir())};
  std::error_code ignored;
  for (fs::path folder = resolved(fs::absolute(file, ignored)); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder == own) return Author::gpulab;
    if (std::ranges::count(octaves, folder) > 0) return Author::octave;
    if (fs::exists(folder / "packinfo" / "DESCRIPTION", ignored)) return Author::package;
  }
  return Author::user;
}

}  // namespace

Author author_of(const std::string& file) {
  static std::unordered_map<std::string, Author> known = {{"", Author::user}};
  const auto found = known.find(file);
  return found != known.end() ? found->second : known.emplace(file, find_author(file)).first->second;
}

bool is_library_running() { return !running_line().library.empty(); }

SourceLine running_line() {
  SourceLine line;
  bool is_still_library = true;
  for (auto frame = octave_interpreter().get_evaluator().get_current_stack_frame(); frame;
       frame = frame->parent_link()) {
    octave_function* function = frame->function();
    if (function == nullptr) continue;
    const bool is_anonymous = function->is_anonymous_function();
    if (function->is_user_code()) {
      std::string file = function->fcn_file_name();
      const Author author = author_of(file);
      is_still_library = is_still_library && is_library(author);
      if (is_still_library) line.library = fs::path(file).stem();
      if (author == Author::gpulab && function->name().starts_with(hosts::method_file_prefix))
        line.method = function->name().substr(hosts::method_file_prefix.size());
      // An anonymous function that was typed at the prompt has no line worth naming. Nor has a function
      // whose first statement has not begun.
      if (author == Author::user && !(is_anonymous && file.empty()) && frame->line() > 0) {
        line.file = std::move(file);
        line.function = function->is_user_script() ? "" : function->name();
        line.number = frame->line();
        break;
      }
    }
    if (line.callee.empty() && !is_anonymous) line.callee = function->name();
  }
  return line;
}

}  // namespace gpulab::octave_host
