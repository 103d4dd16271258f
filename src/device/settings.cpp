#include "device/settings.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

#include "core/error.hpp"
#include "toolchain/locations.hpp"

namespace gpulab {
namespace {

std::optional<int> shift_of_suffix(std::string_view suffix) {
  if (suffix.empty()) return 0;
  if (suffix.size() > 1) return std::nullopt;
  switch (std::toupper(static_cast<unsigned char>(suffix.front()))) {
    case 'K': return 10;
    case 'M': return 20;
    case 'G': return 30;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<std::size_t> size_setting(const char* name) {
  const std::string text = environment_variable(name);
  if (text.empty()) return std::nullopt;
  std::size_t count = 0;
  const auto [rest, problem] = std::from_chars(text.data(), text.data() + text.size(), count);
  const auto shift = shift_of_suffix(text.substr(rest - text.data()));
  if (problem != std::errc{} || !shift || count > (SIZE_MAX >> *shift)) {
    fail("device:badSetting", "{} must be a whole number of bytes, as in 1048576, 512M or 2G; got '{}'", name,
         text);
  }
  return count << *shift;
}

std::optional<std::size_t> count_setting(const char* name) {
  const std::string text = environment_variable(name);
  if (text.empty()) return std::nullopt;
  std::size_t count = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr != end || count == 0)
    fail("device:badSetting", "{} must be a whole number from 1; got '{}'", name, text);
  return count;
}

std::size_t within_memory_limit(std::size_t bytes) {
  return std::min(bytes, size_setting("GPULAB_MEMORY_LIMIT").value_or(bytes));
}

}  // namespace gpulab
