#include "ffi/library.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "core/error.hpp"

namespace gpulab::ffi {
namespace {

constexpr std::size_t most_edits_suggested = 2;

std::vector<const Library*>& live_libraries() {
  static auto& libraries = *new std::vector<const Library*>;
  return libraries;
}

// Levenshtein's, ignoring case.
std::size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<std::size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : first) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const bool differs =
          std::tolower(letter) != std::tolower(static_cast<unsigned char>(second[column - 1]));
      const std::size_t best = std::min({row[column] + 1, row[column - 1] + 1, diagonal + (differs ? 1 : 0)});
      diagonal = std::exchange(row[column], best);
    }
  }
  return row.back();
}

const Type* find_type(std::string_view name) {
  static const std::map<std::string_view, std::string_view> synonyms = {
      {"logical", "bool"}, {"float", "single"}, {"int", "int32"},     {"uint", "uint32"},
      {"long", "int64"},   {"ulong", "uint64"}, {"size_t", "uint64"}, {"string", "char"}};
  if (name == "cstring") return &pointer_to(char_type());
  const auto synonym = synonyms.find(name);
  if (const Type* type = built_in_type(synonym == synonyms.end() ? name : synonym->second)) return type;
  for (auto library = live_libraries().rbegin(); library != live_libraries().rend(); ++library) {
    if (const Type* type = (*library)->declarations().find_type(name)) return type;
  }
  const Type* target = name.ends_with("Ptr") ? find_type(name.substr(0, name.size() - 3)) : nullptr;
  return target == nullptr ? nullptr : &pointer_to(*target);
}

}  // namespace

std::string obstacle_to_calling(const Prototype& function) {
  std::string obstacle = function.result->is(Kind::nothing) ? "" : obstacle_to_passing(*function.result);
  for (const Parameter& parameter : function.parameters) {
    if (obstacle.empty()) obstacle = obstacle_to_passing(*parameter.type);
  }
  return obstacle;
}

// A header includes others, whose functions the loader would also find in the libraries behind this one.
Library::Library(std::string name, std::unique_ptr<Binary> binary, const Declarations& declarations)
    : origin_(std::make_shared<Origin>(Origin{std::move(name)})),
      binary_(std::move(binary)),
      declarations_(declarations) {
  for (const auto& [function, prototype] : declarations.functions) {
    void* address = binary_->find(prototype.symbol);
    if (address != nullptr && (!prototype.is_included || binary_->holds(address))) {
      exports_.emplace_hint(exports_.end(), function, ExportedFunction{&prototype, address});
    } else if (!prototype.is_included) {
      not_found_.push_back(function);
    }
  }
  live_libraries().push_back(this);
}

Library::~Library() {
  origin_->is_loaded = false;
  std::erase(live_libraries(), this);
}

ExportedFunction& Library::exported(std::string_view function) {
  if (const auto found = exports_.find(function); found != exports_.end()) return found->second;
  if (declarations_.functions.contains(function)) {
    fail("ffi:missingFunction", "{} is declared in the header of {}, but {} does not export it", function,
         name(), binary_->path());
  }
  if (binary_->holds(binary_->find(std::string(function))))
    fail("ffi:missingFunction", "{} exports {}, but its header does not declare it", name(), function);
  std::string advice = "libfunctions lists those that it has";
  std::size_t least = most_edits_suggested + 1;
  for (const auto& [other, exported] : exports_) {
    const std::size_t distance = edit_distance(function, other);
    if (distance < std::exchange(least, std::min(least, distance)))
      advice = fmt::format("Did you mean {}?", other);
  }
  fail("ffi:missingFunction", "{} has no function {}. {}", name(), function, advice);
}

const Type& type_named(std::string_view caller, std::string_view name) {
  if (const Type* type = find_type(name)) return *type;
  fail("ffi:unknownType",
       "{}: '{}' is neither a type such as doublePtr, int32Ptr, voidPtr or cstring, nor one that "
       "a loaded library declares",
       caller, name);
}

}  // namespace gpulab::ffi
