#include "build/up_to_date.hpp"

#include <algorithm>
#include <set>

#include "build/dependency_files.hpp"
#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/files.hpp"
#include "toolchain/fingerprints.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

fs::path stamp_file(const Step& step) { return fs::path(step.output) += ".stamp"; }

std::string describe(const Step& step) {
  std::string text = fmt::format("{}\n{}\n", fs::current_path().string(), shell_text(step.command));
  for (const char* name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "NVCC_PREPEND_FLAGS",
        "NVCC_APPEND_FLAGS", "INCLUDE", "LIB", "CL", "_CL_", "LINK", "_LINK_"}) {
    text += environment_variable(name) + "\n";
  }
  // The user's files and the steps' outputs count by their contents. The rest can be a thousand headers.
  std::set<std::string> own;
  for (const fs::path& file : step.inputs) {
    text += file.string() + fingerprint(file) + "\n";
    own.insert(quick_fingerprint(file));
  }
  for (const std::string& header : listed_headers(step)) {
    const std::string print = quick_fingerprint(header);
    if (!own.contains(print)) text += header + print + "\n";
  }
  return short_hash(text + quick_fingerprint(step.output));
}

}  // namespace

bool is_current(const Step& step) {
  const std::optional<std::string> recorded = read_file(stamp_file(step));
  return recorded && *recorded == describe(step);
}

void remove_stamp(const Step& step) { fs::remove(stamp_file(step)); }

void write_stamp(const Step& step, fs::file_time_type started) {
  const std::string description = describe(step);
  const auto now = fs::file_time_type::clock::now();
  const auto changed_meanwhile = [&](const fs::path& file) {
    const auto changed = modification_time(file);
    // A time in the future comes from another machine's clock, and says nothing.
    return changed > started && changed <= now;
  };
  if (std::ranges::any_of(step.inputs, changed_meanwhile) ||
      std::ranges::any_of(listed_headers(step), changed_meanwhile))
    return;
  replace_file(stamp_file(step), description);
}

}  // namespace gpulab::build
