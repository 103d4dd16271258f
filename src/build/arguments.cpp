#include "build/arguments.hpp"

#include <algorithm>

#include "build/options.hpp"
#include "core/byte_order_mark.hpp"
#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/files.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

constexpr int most_response_files = 100;

bool exists(std::string_view file) {
  std::error_code ignored;
  return fs::exists(file, ignored);
}

void expand(const Words& arguments, Words& expanded, int& response_files) {
  for (const std::string& argument : arguments) {
    const std::string word = unquoted_path(argument);
    const bool is_input = !word.starts_with('-') && input_kind(word).has_value();
    if (word.find_first_not_of(" \t") == std::string::npos) continue;
    // @matrix/times.cu is a source in a class folder, and so is the -outdir @matrix.
    const bool is_value = !expanded.empty() && expanded.back().starts_with("-out");
    if (word.starts_with('@') && !is_input && !is_value) {
      if (++response_files > most_response_files) {
        fail("build:badOption", "more than {} response files were read. Does {} name itself?",
             most_response_files, word);
      }
      expand(split_words(read_text(native_path(word.substr(1)), "response file")), expanded, response_files);
    } else if (is_input && word.find_first_of("*?") != std::string::npos && !exists(word)) {
      append(expanded, matching_files(native_path(word)));
    } else {
      expanded.push_back(word);
    }
  }
}

}  // namespace

Words expand_arguments(const Words& arguments) {
  Words expanded;
  int response_files = 0;
  expand(arguments, expanded, response_files);
  return expanded;
}

std::string unquoted_path(std::string_view text) {
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return std::string(quoted && !exists(text) ? text.substr(1, text.size() - 2) : text);
}

std::string native_path(std::string_view text) {
  std::string path = unquoted_path(text);
  if (this_platform == Platform::windows) return path;
  // Part by part, since a result that does not exist yet may lie in a folder that does.
  for (auto part = path.begin(); part != path.end();) {
    const auto end = std::find(part + 1, path.end(), '/');
    if (std::find(part, end, '\\') != end && !exists({path.begin(), end})) std::replace(part, end, '\\', '/');
    part = end;
  }
  return path;
}

void require_drive_letter(std::string_view path) {
  if (this_platform != Platform::windows || !(path.starts_with("\\\\") || path.starts_with("//"))) return;
  fail("build:badOption", "{} is a network path. Map its share to a drive letter, and build through that",
       path);
}

std::string read_text(const fs::path& file, std::string_view role) {
  const std::optional<std::string> text = read_file(file);
  if (!text) {
    fail("build:missingSource", "the {} {} {}. Check the name, or give its path from {}", role, file.string(),
         exists(file.string()) ? "cannot be read" : "does not exist", fs::current_path().string());
  }
  if (is_utf16(*text)) {
    fail("build:encoding", "the {} {} is saved as UTF-16. Save it as UTF-8", role, file.string());
  }
  return from_file_encoding(std::string(without_byte_order_mark(*text)));
}

}  // namespace gpulab::build
