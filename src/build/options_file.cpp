#include "build/options_file.hpp"

#include <algorithm>
#include <boost/property_tree/detail/rapidxml.hpp>
#include <map>
#include <set>

#include "build/arguments.hpp"
#include "build/flags.hpp"
#include "build/visual_cpp_flags.hpp"
#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/files.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;
namespace xml = boost::property_tree::detail::rapidxml;

using Settings = std::map<std::string, std::string>;

// Real files have about a hundred. The limit bounds the parser's recursion.
constexpr int most_tags = 5000;

Settings read_settings(const fs::path& file) {
  std::string text = read_text(file, "options file");
  if (std::ranges::count(text, '<') > most_tags) {
    fail("build:badOptionsFile", "{} has more than {} tags, so it is no options file", file.string(),
         most_tags);
  }
  const auto document = std::make_unique<xml::xml_document<>>();
  try {
    document->parse<0>(text.data());
  } catch (const xml::parse_error& problem) {
    fail("build:badOptionsFile", "the options file {} is not XML: {}", file.string(), problem.what());
  }
  const auto* config = document->first_node("config");
  const auto* variables = config == nullptr ? nullptr : config->first_node("vars");
  if (variables == nullptr) {
    fail("build:badOptionsFile", "the options file {} has no <vars> inside a <config>", file.string());
  }
  Settings settings;
  for (const auto* entry = variables->first_attribute(); entry != nullptr; entry = entry->next_attribute()) {
    settings[entry->name()] = entry->value();
  }
  return settings;
}

// A setting that no command line uses has no effect in MATLAB either.
std::set<std::string> names_in_use(const Settings& settings) {
  Words pending;
  for (const auto& [name, value] : settings) {
    if (name.starts_with("CMDLINE")) pending.push_back(name);
  }
  const bool has_commands = !pending.empty();
  for (const auto& [name, value] : settings) {
    if (!has_commands) pending.push_back(name);
  }
  std::set<std::string> used;
  while (!pending.empty()) {
    const std::string name = pending.back();
    pending.pop_back();
    if (!settings.contains(name) || !used.insert(name).second) continue;
    for (const std::string& piece : split_at(settings.at(name), " ,\"/\\\n")) {
      if (contains(piece, "$")) pending.push_back(piece.substr(piece.find('$') + 1));
    }
  }
  return used;
}

// Relative to the current folder, as in MATLAB, or else to the file.
void add_folder(Words& words, const char* option, std::string folder, const fs::path& file) {
  std::ranges::replace(folder, '\\', '/');
  std::error_code ignored;
  for (const fs::path& candidate : {fs::path(folder), file.parent_path() / folder}) {
    if (fs::is_directory(candidate, ignored)) return words.push_back(option + candidate.string());
  }
}

void add_portable(Words& words, const Flags& flags, const fs::path& file) {
  for (const fs::path& folder : flags.include_folders) add_folder(words, "-I", folder.string(), file);
  for (const std::string& macro : flags.cpp.macros) {
    // Redefining a keyword was a repair for compilers before C++11, and breaks today's headers.
    if (!contains(macro, "$") && !macro.starts_with("-Dnullptr")) words.push_back(macro);
  }
  for (const std::string& flag : flags.nvcc) {
    if (!flag.starts_with("-X") && !contains(flag, "$")) words.push_back(flag);
  }
  if (flags.device_link == true) words.emplace_back("-rdc=true");
  for (const std::string& flag : flags.link) {
    if (flag.starts_with("-L")) add_folder(words, "-L", flag.substr(2), file);
    if (flag.ends_with(".lib") && flag != "cudart.lib" && !contains(flag, "$")) words.push_back(flag);
    if (flag == "-fopenmp" || (flag.starts_with("-l") && flag != "-lcudart" && !contains(flag, "$"))) {
      words.push_back(flag);
    }
  }
}

fs::path setup_record(const fs::path& folder) {
  return cache_folder() / "setups" / short_hash(folder.string());
}

}  // namespace

Words read_options_file(const fs::path& file, Platform platform) {
  const Settings settings = read_settings(file);
  Words words;
  for (const std::string& name : names_in_use(settings)) {
    Flags flags;
    flags.platform = platform;
    flags.add(split_words(settings.at(name)), name.starts_with("LINK") ? Tool::linker : Tool::cpp);
    if (platform == Platform::windows) translate_for_visual_cpp(flags);
    add_portable(words, flags, file);
  }
  return words;
}

void set_up_options_file(const fs::path& file) {
  read_options_file(file);
  replace_file(setup_record(fs::current_path()), fs::absolute(file).string());
}

std::optional<fs::path> default_options_file(Platform platform) {
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    if (const auto file = read_file(setup_record(folder)); file && fs::exists(*file)) return *file;
    if (!folder.has_relative_path()) break;
  }
  const fs::path local = platform == Platform::windows ? "mex_CUDA_win64.xml" : "mex_CUDA_glnxa64.xml";
  return fs::exists(local) ? std::optional(local) : std::nullopt;
}

}  // namespace gpulab::build
