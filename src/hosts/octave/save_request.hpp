// Reads the arguments of Octave's save.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "saved_form.hpp"

namespace gpulab::octave_host {

struct SaveRequest {
  // As Octave does, it takes its default options from the function `defaults`, and those of the call after
  // them.
  SaveRequest(const char* defaults, const std::list<std::string>& arguments);

  // Whether the variable of this name is to be saved.
  bool includes(const std::string& name) const;

  // By the patterns from word `first` on.
  bool selects(const std::string& name, std::ptrdiff_t first) const;

  SavedForm::Format format;
  bool appends = false;
  std::vector<std::string> words;  // the file, then patterns of names, or -struct and its name
  octave_idx_type file_argument = 0;

 private:
  bool read_option(const std::string& word);
};

}  // namespace gpulab::octave_host
