// The methods of gpuArray that are written in the language, one in each file of m/methods.
#pragma once

#include <set>
#include <string>

#include "dispatch.hpp"

namespace gpulab::octave_host {

// No file is read until its first call.
const std::set<std::string>& method_file_names();

Body method_from_file(const std::string& name);

// Empty if no file has that name.
std::string method_file_help(const std::string& name);

// Whether `file` is in the package whose function the method stands for, by the line "Package: NAME" of its
// help.
bool method_stands_for(const std::string& name, const std::string& file);

}  // namespace gpulab::octave_host
