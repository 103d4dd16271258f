#include "users_files.hpp"

#include <algorithm>

#include "compile/interpreter.hpp"
#include "interpreter.hpp"
#include "translate/syntax/lexer.hpp"

namespace gpulab::gateway {
namespace {

namespace fs = std::filesystem;

bool may_have_local_function(const std::string& file, const std::string& name) {
  try {
    const auto functions = translate::parsed_file(file);
    return !functions || std::ranges::any_of(*functions, [&](const auto& function) {
      return function->name == name || !function->nested.empty();
    });
  } catch (const translate::SyntaxError&) {
    return true;
  }
}

}  // namespace

const UsersFiles::Listing& UsersFiles::listing_of(const std::string& folder) {
  const translate::FileStamp stamp(folder);
  Listing& listing = listings_[folder];
  if (stamp.shows_no_change_since(listing.stamp)) return listing;
  listing = {stamp, {}, {}};
  std::error_code problem;
  for (fs::directory_iterator entry(folder, problem), end; entry != end; entry.increment(problem)) {
    const std::string name = entry->path().stem().string();
    const bool is_class = name.starts_with('@');
    listing.names.insert(name.substr(is_class ? 1 : 0));
    if (is_class && compile::is_plain_class(name.substr(1)))
      listing.class_folders.push_back(entry->path().string());
  }
  return listing;
}

void UsersFiles::follow_path() {
  if (is_current_) return;
  if (std::string text = text_of(items_of(ask("path_text", 0)).front()); text != path_text_) {
    listings_.clear();
    folders_ = {"."};
    for (Mx folder : items_of(ask("path", 0))) folders_.push_back(text_of(folder));
    path_text_ = std::move(text);
  }
  functions_.clear();
  methods_.clear();
  for (const std::string& folder : folders_) {
    functions_.push_back(&listing_of(folder));
    for (const std::string& inner : functions_.back()->class_folders) methods_.push_back(&listing_of(inner));
  }
  is_current_ = true;
}

bool UsersFiles::may_define(const std::string& name, const std::string& caller) {
  follow_path();
  if (std::ranges::any_of(functions_, [&](const Listing* folder) { return folder->names.contains(name); }))
    return true;
  if (caller.empty()) return false;
  const fs::path folder = fs::path(caller).parent_path();
  return listing_of(folder.filename() == "private" ? folder : folder / "private").names.contains(name) ||
         may_have_local_function(caller, name);
}

bool UsersFiles::has_method(const std::string& name) {
  follow_path();
  return std::ranges::any_of(methods_, [&](const Listing* folder) { return folder->names.contains(name); });
}

}  // namespace gpulab::gateway
