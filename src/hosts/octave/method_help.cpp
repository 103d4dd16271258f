#include "method_help.hpp"

#include <cctype>
#include <string_view>

#include "method_files.hpp"

namespace gpulab::embedded {
extern const std::string_view method_help_txt;
}

namespace gpulab::octave_host {

std::string help_for_method(const std::string& name) {
  if (std::string own = method_file_help(name); !own.empty()) return own;
  std::string heading = "\n\n " + name + "  ";
  for (char& letter : heading) letter = static_cast<char>(std::toupper(letter));
  const std::string all = "\n\n" + std::string(embedded::method_help_txt);
  const std::size_t start = all.find(heading);
  if (start == std::string::npos) return heading.substr(2) + "Works as on the host: see help " + name + ".\n";
  return all.substr(start + 2, all.find("\n\n", start + 2) - start - 1);
}

}  // namespace gpulab::octave_host
