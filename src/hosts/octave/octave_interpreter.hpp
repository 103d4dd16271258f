// Reaches the running interpreter, and gpulab's place in it.
#pragma once

#include <octave/oct.h>
// These need the above.
#include <octave/interpreter.h>
#include <octave/load-path.h>
#include <octave/pt-eval.h>

#include <filesystem>
#include <string>

namespace gpulab::octave_host {

inline octave::interpreter& octave_interpreter() { return *octave::interpreter::the_interpreter(); }

// The folder that the module was loaded from.
inline std::filesystem::path module_folder() {
  const octave_value module = octave_interpreter().get_symbol_table().find_function("gpulab_call");
  return std::filesystem::path(module.function_value()->fcn_file_name()).parent_path();
}

// gpulab's folder as the path has it. Empty once gpulab has left the path.
inline std::string folder_on_path() {
  std::string folder;
  return octave_interpreter().get_load_path().find_fcn("gpulab_path", folder).empty() ? "" : folder;
}

// While one lives, the ~ in [~, b] = f(a) discards no output of what f has Octave call.
class KeepAllOutputs {
 public:
  explicit KeepAllOutputs(octave::tree_evaluator& evaluator) : evaluator_(evaluator) {
    evaluator.set_lvalue_list(nullptr);
  }
  KeepAllOutputs(const KeepAllOutputs&) = delete;
  KeepAllOutputs& operator=(const KeepAllOutputs&) = delete;
  ~KeepAllOutputs() { evaluator_.set_lvalue_list(targets_); }

 private:
  octave::tree_evaluator& evaluator_;
  const std::list<octave::octave_lvalue>* targets_ = evaluator_.lvalue_list();
};

}  // namespace gpulab::octave_host
