#include "oct_files.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/interpreter.h>
#include <octave/load-path.h>
#include <octave/pt-eval.h>

#include "dispatch.hpp"

namespace gpulab::octave_host {

void add_oct_file_fallbacks(octave::interpreter& interpreter) {
  octave::symbol_table& symbols = interpreter.get_symbol_table();
  const auto cover = [&](const std::string& name, const std::string& file) {
    if (file.ends_with(".oct") && name != "gpulab_call" &&
        symbols.find_method(name, "gpuArray").is_undefined())
      install_fallback(symbols, name);
  };
  const octave::load_path& path = interpreter.get_load_path();
  for (const std::string& folder : path.dir_list()) {
    for (const std::string& file : path.files(folder).std_list())
      cover(file.substr(0, file.rfind('.')), file);
  }
  const octave::tree_evaluator& evaluator = interpreter.get_evaluator();
  for (const std::string& name : evaluator.autoloaded_functions())
    cover(name, evaluator.lookup_autoload(name));
}

}  // namespace gpulab::octave_host
