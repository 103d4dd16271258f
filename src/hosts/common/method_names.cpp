#include "common/method_names.hpp"

namespace gpulab::hosts {

std::set<std::string> method_files_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    const std::string stem = file.stem();
    if (file.extension() == ".m" && stem.starts_with(method_file_prefix))
      names.insert(stem.substr(method_file_prefix.size()));
  }
  return names;
}

}  // namespace gpulab::hosts
