// What `help @gpuArray/NAME` shows.
#pragma once

#include <string>

namespace gpulab::octave_host {

// A method file's own, or a paragraph of method_help.txt, or else a short summary.
std::string help_for_method(const std::string& name);

}  // namespace gpulab::octave_host
