// Finds which methods of gpuArray are files of m/methods.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace gpulab::hosts {

// The build puts this before the name of each file.
constexpr std::string_view method_file_prefix = "gpulab_method_";

// Those in a front end's folder, without that prefix.
std::set<std::string> method_files_in(const std::filesystem::path& folder);

}  // namespace gpulab::hosts
