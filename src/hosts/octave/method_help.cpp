#include "method_help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string_view>

#include "array/elementwise_rows.hpp"
#include "method_files.hpp"
#include "octave_interpreter.hpp"

namespace gpulab::embedded {
extern const std::string_view method_help_txt;
}

namespace gpulab::octave_host {
namespace {

// An element-wise function that Octave lacks is described by its row, so that the row is all it needs.
std::string summary_of_method(const std::string& name) {
  const auto row = std::ranges::find(elementwise_rows(), name, &Row::name);
  if (row == elementwise_rows().end() ||
      octave_interpreter().get_symbol_table().find_function(name).is_defined())
    return fmt::format("Works as on the host: see help {}.\n", name);
  return fmt::format(
      "An element-wise function of gpuArrays.\n   For real values, {}({}) is {} in CUDA C++.\n", name,
      row->arity == 1 ? "a" : "a, b", row->real.text);
}

}  // namespace

std::string help_for_method(const std::string& name) {
  if (std::string own = method_file_help(name); !own.empty()) return own;
  std::string heading = "\n\n " + name + "  ";
  for (char& letter : heading) letter = static_cast<char>(std::toupper(letter));
  const std::string all = "\n\n" + std::string(embedded::method_help_txt);
  const std::size_t start = all.find(heading);
  if (start == std::string::npos) return heading.substr(2) + summary_of_method(name);
  return all.substr(start + 2, all.find("\n\n", start + 2) - start - 1);
}

}  // namespace gpulab::octave_host
