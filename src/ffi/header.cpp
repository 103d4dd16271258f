#include "ffi/header.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <sstream>

#include "core/error.hpp"
#include "ffi/declarations.hpp"
#include "ffi/reader/reader.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/cuda_source/includes.hpp"
#include "toolchain/files.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/system.hpp"
#include "toolchain/words.hpp"

namespace gpulab::ffi {
namespace {

namespace fs = std::filesystem;

std::string compiler_search_path() {
  return environment_variable("CPATH") + ":" + environment_variable("C_INCLUDE_PATH") + ":" +
         environment_variable("CPLUS_INCLUDE_PATH");
}

std::string key_of(const Header& header) {
  Words parts = {opening_lines(), header.file, compiler_search_path()};
  if (const auto toolkit = find_cuda_toolkit()) parts.push_back(toolkit->include_folder);
  for (const fs::path& folder : header.include_folders) parts.push_back("-I" + folder.string());
  for (const std::string& macro : header.macros) parts.push_back("-D" + macro);
  append(parts, header.added_headers);
  return short_hash(shell_text(parts));
}

// Where a new file would be read in place of one that was, or would change what __has_include says.
std::set<fs::path> other_places(const Header& header, const Reading& reading) {
  Folders folders = header.include_folders;
  for (const std::string& folder : split_at(compiler_search_path(), ":")) folders.emplace_back(folder);
  folders.push_back(header.file.parent_path());
  std::set<fs::path> places;
  for (const fs::path& file : reading.files) {
    for (const std::string& name : source::included_names(read_file(file).value_or(""))) {
      places.insert(file.parent_path() / name);
      for (const fs::path& folder : folders) places.insert(folder / name);
    }
  }
  for (const fs::path& file : reading.files) places.erase(file);
  return places;
}

// A file that is too new for its times to be trusted goes by its contents.
constexpr std::string_view by_contents = "contents ";

bool is_unchanged(const fs::path& file, const std::string& state) {
  return state == (state.starts_with(by_contents) ? std::string(by_contents) + fingerprint(file)
                                                  : quick_fingerprint(file));
}

// An entry is a checksum, two lines for each file that it depends on, an empty line, and the text.
std::string entry_for(const Reading& reading) {
  std::string body;
  for (const fs::path& file : reading.files) {
    const bool is_new = !is_settled(file) && quick_fingerprint(file) != "absent";
    body += fmt::format("{}\n{}\n", file.string(),
                        is_new ? std::string(by_contents) + fingerprint(file) : quick_fingerprint(file));
  }
  body += '\n' + reading.text;
  return short_hash(body) + '\n' + body;
}

std::optional<std::string> current_text(const std::string& entry) {
  std::istringstream lines(entry);
  std::string checksum;
  if (!std::getline(lines, checksum) || lines.eof() ||
      checksum != short_hash(std::string_view(entry).substr(checksum.size() + 1))) {
    return std::nullopt;
  }
  for (std::string file, state; std::getline(lines, file) && !file.empty();) {
    if (!std::getline(lines, state) || !is_unchanged(file, state)) return std::nullopt;
  }
  return entry.substr(static_cast<std::size_t>(lines.tellg()));
}

}  // namespace

fs::path find_header(const std::string& name, const Folders& folders) {
  Folders places = {"."};
  places.insert(places.end(), folders.begin(), folders.end());
  for (const std::string& folder : split_at(compiler_search_path(), ":")) places.emplace_back(folder);
  if (const auto toolkit = find_cuda_toolkit()) places.push_back(toolkit->include_folder);
  places.insert(places.end(), {"/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"});
  std::error_code ignored;
  for (const fs::path& place : places) {
    // A bare name is tried last, since a program built from the library may have it too.
    for (const fs::path& file : {place / (name + ".h"), place / name}) {
      if (fs::is_regular_file(file, ignored)) return fs::absolute(file).lexically_normal();
    }
  }
  if (fs::path(name).is_absolute()) fail("ffi:missingHeader", "loadlibrary: there is no header {}", name);
  fail("ffi:missingHeader",
       "loadlibrary: cannot find the header {} here, on the path, in the CUDA toolkit or among the system's. "
       "Give its full path, or its folder with 'includepath'",
       name);
}

std::string declarations_in(const Header& header) {
  const fs::path entry = cache_folder() / "headers" / key_of(header);
  if (auto text = current_text(read_file(entry).value_or(""))) return *text;
  const auto started = fs::file_time_type::clock::now();
  Reading reading = read_header(header);
  const auto changed_meanwhile = [&](const fs::path& file) {
    return modification_time(file) > started && modification_time(file) <= fs::file_time_type::clock::now();
  };
  if (std::ranges::any_of(reading.files, changed_meanwhile)) return reading.text;
  std::ranges::copy(other_places(header, reading), std::back_inserter(reading.files));
  reading.files.push_back(installation_root() / "lib/libgpulab.so");  // another build may read it otherwise
  try {
    replace_file(entry, entry_for(reading));
  } catch (const Error&) {
    // A cache that cannot be written costs only time.
  }
  return reading.text;
}

}  // namespace gpulab::ffi
