#include "save_command.hpp"

#include <octave/file-ops.h>
#include <octave/parse.h>

#include <algorithm>

#include "core/error.hpp"
#include "octave_interpreter.hpp"
#include "stand_ins.hpp"
#include "toolchain/safe_writing.hpp"

namespace gpulab::octave_host {
namespace {

// Octave cannot write MATLAB's format 7.3. Format 7 holds the same variables, unless one is too large.
bool replace_format_73(std::list<std::string>& arguments) {
  const auto is_73 = [](const std::string& word) { return word == "-v7.3" || word == "-V7.3"; };
  if (std::ranges::none_of(arguments, is_73)) return false;
  std::ranges::replace_if(arguments, is_73, "-v7");
  arguments.remove("-nocompression");
  return true;
}

void require_room_in_format_7(const SaveRequest& request) {
  const auto require_room = [](const std::string& name, const octave_value& value) {
    const std::size_t bytes = value.is_range() ? value.numel() * sizeof(double) : value.byte_size();
    if (bytes < std::size_t{1} << 31) return;
    fail(
        "save:tooLarge",
        "save: Octave cannot write -v7.3, and the -v7 file that stands for it cannot hold {}, which has 2 GB "
        "or more. Split it, or use -hdf5, which MATLAB opens with h5read",
        name);
  };
  octave::interpreter& interpreter = octave_interpreter();
  const std::vector<std::string>& words = request.words;
  for (const std::string& name : interpreter.variable_names()) {
    if (!request.includes(name)) continue;
    const octave_value value = interpreter.varval(name);
    if (words.size() < 3 || words[1] != "-struct" || !value.isstruct() || value.numel() != 1) {
      require_room(name, value);
      continue;
    }
    const octave_scalar_map fields = value.scalar_map_value();
    for (const std::string& field : fields.fieldnames().std_list()) {
      if (request.selects(field, 3)) require_room(field, fields.contents(field));
    }
  }
}

// Octave refuses such a name unless a variable follows it.
bool looks_like_pattern(const std::string& name) { return name.find_first_of("*?[") != std::string::npos; }

void save_to_file(const Body& save, const SaveRequest& request, octave_value_list arguments) {
  const Writer write = [&](const std::filesystem::path& file) {
    arguments(request.file_argument) = file.string();
    if (request.words.size() == 1 && looks_like_pattern(file)) arguments.append(octave_value("*"));
    save(arguments, 0);
  };
  const std::string file = octave::sys::file_ops::tilde_expand(request.words.front());
  try {
    request.appends ? append_safely(file, write) : overwrite_safely(file, write);
  } catch (const Error& problem) {
    error_with_id(problem.id().c_str(), "save: %s", problem.what());
  }
}

}  // namespace

octave_value_list save_with_gpu_arrays(const Body& save, const octave_value_list& arguments, int outputs) {
  if (!arguments.all_strings_p()) return save(arguments, outputs);
  std::list<std::string> given = arguments.make_argv().std_list();
  const bool stands_for_73 = replace_format_73(given);
  const SaveRequest request("save_default_options", given);
  const std::vector<std::string>& words = request.words;
  if (words.empty() || (words.size() == 1 && looks_like_pattern(words.front())))
    return save(arguments, outputs);
  if (stands_for_73) require_room_in_format_7(request);

  StandIns stand_ins(request);
  stand_ins.put();
  octave_value_list singly;  // a character matrix is several arguments
  for (const std::string& word : given) singly.append(octave_value(word));
  octave_value_list results;
  if (words.front() == "-" || words.front() == "-struct") {
    results = save(singly, outputs);
  } else {
    save_to_file(save, request, singly);
  }
  stand_ins.warn_of_losses();
  return results;
}

}  // namespace gpulab::octave_host
