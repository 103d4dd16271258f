#include "toolbox_names.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/parse.h>
#include <octave/symtab.h>

#include <set>

#include "core/name_list.hpp"
#include "octave_interpreter.hpp"
#include "source_line.hpp"

namespace gpulab::octave_host {

// A gpuArray reaches gather as a method, so a user's own gather keeps its other calls.
void keep_toolbox_names() {
  constexpr std::string_view names =
      "canUseGPU classUnderlying existsOnGPU gpuArray gpuDevice gpuDeviceCount gpuDeviceTable gpurng "
      "gputimeit isaUnderlying isgpuarray isUnderlyingType mexcuda setConstantMemory underlyingType "
      "validateGPU";
  static std::set<std::string> claimed;
  octave::load_path& path = octave_interpreter().get_load_path();
  octave::symbol_table& symbols = octave_interpreter().get_symbol_table();
  const std::string folder = folder_on_path();
  for (const std::string& name : names_of_list(names)) {
    const bool is_shadowed = !folder.empty() && author_of(path.find_fcn(name)) != Author::gpulab;
    if (is_shadowed && claimed.insert(name).second) {
      octave_value own = octave::load_fcn_from_file(folder + '/' + name + ".m", folder);
      own.lock();
      symbols.install_cmdline_function(name, own);
    } else if (!is_shadowed && claimed.erase(name) > 0) {
      symbols.install_cmdline_function(name, octave_value());
    }
  }
}

}  // namespace gpulab::octave_host
