#include "ffi/prototype_file.hpp"

#include <algorithm>
#include <cctype>

#include "ffi/matlab_prototypes.hpp"
#include "toolchain/files.hpp"
#include "toolchain/words.hpp"

namespace gpulab::ffi {

void write_prototype_file(const std::string& name, const std::string& text, const Library& library) {
  const std::filesystem::path file = name.ends_with(".m") ? name : name + ".m";
  const std::string function = file.stem();
  const auto is_allowed = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (!std::ranges::all_of(function, is_allowed) ||
      std::isalpha(static_cast<unsigned char>(function[0])) == 0)
    fail("ffi:badOption", "loadlibrary: 'mfilename' must be a name that a function can have, got '{}'", name);
  std::string source = fmt::format(
      "function prototypes = {0}()\n"
      "    % Written by gpulab's loadlibrary. Load it with loadlibrary('{1}', @{0}).\n"
      "    prototypes = {{\n",
      function, stem_of(library.binary().path()));
  constexpr std::string_view included = "included ";
  for (const std::string& line : split_at(text, "\n")) {
    const bool is_foreign =
        line.starts_with(included) &&
        !library.exports().contains(line.substr(included.size(), line.find(';') - included.size()));
    if (!is_foreign) source += "        '" + line + "'\n";
  }
  replace_file(file, source + "    };\nend\n");
}

std::string text_from_prototypes(std::span<const CallValue> outputs) {
  if (!outputs.empty() && outputs[0].as<Structs>() != nullptr) return text_from_matlab(outputs);
  const List* lines = outputs.empty() ? nullptr : outputs[0].as<List>();
  if (lines == nullptr || !std::ranges::all_of(lines->items, &CallValue::as<std::string>))
    fail("ffi:badPrototypes",
         "loadlibrary: the function is not a prototype file. Write one with 'mfilename'");
  std::string text;
  for (const CallValue& line : lines->items) text += *line.as<std::string>() + '\n';
  return text;
}

}  // namespace gpulab::ffi
