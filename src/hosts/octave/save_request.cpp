#include "save_request.hpp"

#include <octave/glob-match.h>
#include <octave/parse.h>

#include <algorithm>

#include "core/name_list.hpp"
#include "toolchain/command_line.hpp"

namespace gpulab::octave_host {

SaveRequest::SaveRequest(const char* defaults, const std::list<std::string>& arguments) {
  for (const std::string& word : split_words(octave::feval(defaults, {}, 1)(0).string_value()))
    read_option(word);
  for (const std::string& word : arguments) {
    if (!read_option(word)) words.push_back(word);
    if (words.empty()) ++file_argument;
  }
  format.is_named_mat = !words.empty() && words.front().ends_with(".mat");
}

bool SaveRequest::read_option(const std::string& word) {
  if (word.size() < 2 || word.front() != '-' || word == "-struct") return false;
  appends |= word == "-append";
  if (list_has("-append -double -tabs -zip -z", word)) return true;
  format.is_portable = !list_has("-text -t -binary -b -float-binary -f -hdf5 -h -float-hdf5", word);
  format.has_objects = format.is_portable && !list_has("-ascii -a -v4 -V4 -4 -mat4-binary", word);
  return true;
}

bool SaveRequest::includes(const std::string& name) const {
  if (words.size() > 2 && words[1] == "-struct") return name == words[2];
  return selects(name, 1);
}

bool SaveRequest::selects(const std::string& name, std::ptrdiff_t first) const {
  return std::ssize(words) <= first ||
         std::any_of(words.begin() + first, words.end(),
                     [&](const std::string& pattern) { return glob_match(pattern).match(name); });
}

}  // namespace gpulab::octave_host
