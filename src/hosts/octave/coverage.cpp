// Writes docs/functions.md from the function table, the method files and the lists of host functions.
#include <set>

#include "../host_functions.hpp"
#include "builtins/table.hpp"
#include "core/name_list.hpp"
#include "method_files.hpp"

namespace gpulab::octave_host {
namespace {

using namespace hosts;

using Names = std::set<std::string>;

Names words_in(std::string_view text) {
  const std::vector<std::string> words = names_of_list(text);
  return {words.begin(), words.end()};
}

Names without(const Names& others, Names names) {
  for (const std::string& name : others) names.erase(name);
  return names;
}

Names public_names(const FunctionTable& table) {
  Names names;
  for (const auto& [name, function] : table) {
    if (function.reach != Reach::internal && name != "index" && name != "assign") names.emplace(name);
  }
  return names;
}

std::string section(std::string_view title, std::string_view note, const Names& names) {
  constexpr std::size_t width = 110;
  std::string text = fmt::format("\n## {}\n\n{}\n\n", title, note);
  std::size_t line_start = text.size();
  for (const std::string& name : names) {
    if (text.size() - line_start + name.size() + 3 > width) line_start = (text += '\n').size();
    text += fmt::format("{}`{}`", text.size() > line_start ? " " : "", name);
  }
  return text + '\n';
}

void coverage(Call& call) {
  Names on_device = public_names(function_table());
  on_device.emplace("colon");
  on_device.insert(method_file_names().begin(), method_file_names().end());
  for (const std::string& name : names_of_list(class_queries)) on_device.erase(name);
  Names constructors;
  for (const auto& [name, function] : function_table()) {
    if (function.reach == Reach::constructor) constructors.emplace(name);
  }
  Names only_for_full = without(method_file_names(), public_names(function_table()));
  std::erase_if(only_for_full, [&](const std::string& name) {
    return sparse_function_table().contains(name) || constructors.contains(name);
  });
  call.give(
      "# Functions that take a gpuArray\n\n"
      "Operators, indexing and your own functions built from these run on the device too.\n"
      "See `help @gpuArray/NAME` and [Differences](differences.md). `make functions` writes this "
      "page.\n" +
      section("On the device", fmt::format("{} functions.", on_device.size()), on_device) +
      section("Made on the device",
              "End the call with `'gpuArray'` or `'like', g`, or write `gpuArray.NAME`.", constructors) +
      section("Answered with no transfer", "These need only the size or class.",
              words_in(fmt::format("{} {}", answered_by_the_type, class_queries))) +
      section("Host work", "These, `disp` and `save` gather their arguments without a warning.",
              without(on_device, words_in(host_consumers))) +
      section("Fallbacks", "These run on the host, warn once, and upload the result.",
              without(on_device, words_in(fmt::format("{} {}", built_in_fallbacks, iterating_fallbacks)))) +
      section("Fallbacks for sparse gpuArrays", "Image, signal and statistics functions may also fall back.",
              only_for_full));
}

const Family coverage_family{{"coverage", 0, 0, coverage, Reach::internal}};

}  // namespace
}  // namespace gpulab::octave_host
