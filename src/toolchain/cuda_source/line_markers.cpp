#include "toolchain/cuda_source/line_markers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace gpulab::source {

std::vector<LineMarker> line_markers(std::string_view preprocessed) {
  std::vector<LineMarker> markers;
  std::istringstream words;
  for (auto at = preprocessed.find("# "); at != std::string_view::npos;
       at = preprocessed.find("# ", at + 1)) {
    if (at > 0 && preprocessed[at - 1] != '\n') continue;
    words.clear();
    words.str(std::string(preprocessed.substr(at + 1, preprocessed.find('\n', at) - at)));
    LineMarker marker;
    marker.start = preprocessed.data() + at;
    if (!(words >> marker.line >> std::quoted(marker.file))) continue;
    for (int flag = 0; words >> flag;) {
      marker.enters_file |= flag == 1;
      marker.is_system_header |= flag == 3;
    }
    markers.push_back(std::move(marker));
  }
  return markers;
}

std::string location(const Source& source, At at) {
  const std::string_view before(source.text().data(), source[at].data());
  const std::vector<LineMarker> markers = line_markers(before);
  const LineMarker last = markers.empty() ? LineMarker{before.data(), 2, "the source"} : markers.back();
  return fmt::format("{}:{}", last.file, last.line - 1 + std::count(last.start, source[at].data(), '\n'));
}

}  // namespace gpulab::source
