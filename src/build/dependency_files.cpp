#include "build/dependency_files.hpp"

#include <iomanip>
#include <sstream>
#include <utility>

#include "toolchain/files.hpp"

namespace gpulab::build {
namespace {

// The names under "Includes", in what cl's /sourceDependencies wrote.
Words includes_in(const std::string& json) {
  Words files;
  const std::size_t list = json.find('[', json.find("\"Includes\""));
  if (list == std::string::npos) return files;
  std::istringstream stream(json.substr(list + 1));
  char separator = ',';
  for (std::string file; separator == ',' && (stream >> std::ws).peek() == '"'; stream >> separator) {
    stream >> std::quoted(file);
    files.push_back(file);
  }
  return files;
}

// The prerequisites of a make rule.
Words prerequisites_in(std::string text) {
  std::erase(text, '\r');
  text += '\n';
  Words files;
  std::string name;
  for (std::size_t at = text.find(": "); at < text.size() - 1;) {
    const std::string_view pair = std::string_view(text).substr(++at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      name += text[++at];
    } else if (text[at] != ' ' && text[at] != '\n' && pair != "\\\n") {
      name += text[at];
    } else if (!name.empty()) {
      files.push_back(std::exchange(name, ""));
    }
  }
  return files;
}

}  // namespace

Words listed_headers(const Step& step) {
  const std::string text = from_file_encoding(read_file(step.dependency_file).value_or(""));
  return step.dependency_file.extension() == ".json" ? includes_in(text) : prerequisites_in(text);
}

}  // namespace gpulab::build
