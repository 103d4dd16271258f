#include "save_command.hpp"

#include <fmt/ranges.h>
#include <octave/glob-match.h>
#include <octave/interpreter.h>
#include <octave/parse.h>

#include <algorithm>
#include <map>
#include <optional>

#include "../host_functions.hpp"
#include "core/host.hpp"
#include "saved_form.hpp"

namespace gpulab::octave_host {
namespace {

struct SaveRequest {
  bool is_portable = false;
  std::vector<std::string> words;  // the file, then patterns of names
  std::optional<std::string> structure;

  void read(const std::vector<std::string>& arguments) {
    constexpr std::string_view own_formats = " -text -t -binary -b -float-binary -f -hdf5 -h -float-hdf5 ";
    constexpr std::string_view modifiers = " -append -double -tabs -zip -z ";
    for (auto next = arguments.begin(); next != arguments.end(); ++next) {
      const auto is_among = [&](std::string_view list) {
        return list.find(' ' + *next + ' ') != std::string_view::npos;
      };
      if (*next == "-struct") {
        if (++next == arguments.end()) return;
        structure = *next;
      } else if (next->size() < 2 || next->front() != '-') {
        words.push_back(*next);
      } else if (!is_among(modifiers)) {
        is_portable = !is_among(own_formats);
      }
    }
  }

  bool includes(const std::string& name) const {
    if (structure) return name == structure;
    return words.size() == 1 || std::any_of(words.begin() + 1, words.end(), [&](const std::string& pattern) {
             return glob_match(pattern).match(name);
           });
  }
};

// Gives variables other values until it is destroyed.
class StandIns {
 public:
  explicit StandIns(octave::interpreter& interpreter) : interpreter_(interpreter) {}
  ~StandIns() {
    for (const auto& [name, value] : originals_) interpreter_.assign(name, value);
  }

  void put(const std::string& name, const octave_value& value) {
    originals_.emplace(name, interpreter_.varval(name));
    interpreter_.assign(name, value);
  }

 private:
  octave::interpreter& interpreter_;
  std::map<std::string, octave_value> originals_;
};

}  // namespace

octave_value_list save_with_gpu_arrays(const Body& save, const octave_value_list& arguments, int outputs) {
  if (!arguments.all_strings_p()) return save(arguments, outputs);
  SaveRequest request;
  request.read(hosts::split_words(octave::feval("save_default_options", {}, 1)(0).string_value()));
  const std::list<std::string> given = arguments.make_argv().std_list();
  request.read({given.begin(), given.end()});
  if (request.words.empty()) return save(arguments, outputs);

  octave::interpreter& interpreter = *octave::interpreter::the_interpreter();
  StandIns stand_ins(interpreter);
  const SavedForm::Format format{request.is_portable, request.words.front().ends_with(".mat")};
  std::vector<std::string> lost;
  std::vector<std::string> left_out;
  for (const std::string& name : interpreter.variable_names()) {
    if (!request.includes(name)) continue;
    SavedForm form(format);
    if (const auto value = form.of(interpreter.varval(name))) stand_ins.put(name, *value);
    if (form.lacks_arrays()) lost.push_back(name);
    if (form.lacks_objects()) left_out.push_back(name);
  }
  octave_value_list results = save(arguments, outputs);
  if (!left_out.empty()) {
    host().warn("save:leftOut", fmt::format("save: [] stands for objects that the file cannot hold, in {}",
                                            fmt::join(left_out, ", ")));
  }
  if (!lost.empty()) {
    host().warn("save:lost", fmt::format("save: the GPU is lost, so [] stands for the gpuArrays in {}",
                                         fmt::join(lost, ", ")));
  }
  return results;
}

}  // namespace gpulab::octave_host
