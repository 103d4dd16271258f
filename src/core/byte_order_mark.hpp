// The marks with which editors begin a text file to say how it is encoded.
#pragma once

#include <string_view>

namespace gpulab {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";  // of UTF-8

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

constexpr bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

}  // namespace gpulab
