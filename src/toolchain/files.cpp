#include "toolchain/files.hpp"

#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>

#include "core/error.hpp"
#include "toolchain/system.hpp"

namespace gpulab {

namespace fs = std::filesystem;

std::optional<std::string> read_file(const fs::path& file) {
  std::error_code problem;
  const std::uintmax_t size = fs::file_size(file, problem);
  if (problem) return std::nullopt;
  std::string contents(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(contents.data(), std::ssize(contents))) return std::nullopt;
  return contents;
}

void replace_file(const fs::path& file, std::string_view contents) {
  const fs::path draft = file.parent_path() / fmt::format(".gpulab-{}.part", process_number());
  std::error_code problem;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), problem);
  if (!problem) {
    std::ofstream stream(draft, std::ios::binary);
    stream.write(contents.data(), std::ssize(contents));
    stream.close();
    if (!stream) problem.assign(errno, std::generic_category());
  }
  if (!problem) fs::rename(draft, file, problem);
  if (!problem) return;
  std::string cause = from_file_encoding(problem.message());
  if (this_platform == Platform::windows && fs::exists(draft) && fs::exists(file)) {
    cause += ". If MATLAB has it loaded, run 'clear mex' there";
  }
  fs::remove(draft, problem);
  fail("build:cannotWrite", "cannot write {}: {}", file.string(), cause);
}

// It spells the time in slashes.
std::string new_spelling(const fs::path& file) {
  std::string name = fs::absolute(file).parent_path().string();
  for (auto bits = std::chrono::steady_clock::now().time_since_epoch().count(); bits != 0; bits /= 2) {
    name += bits % 2 == 0 ? "/." : "//.";
  }
  return name + "/" + file.filename().string();
}

}  // namespace gpulab
