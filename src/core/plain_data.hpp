// Hashes and compares lists of structs that have no padding, as bytes.
#pragma once

#include <iterator>
#include <string_view>
#include <type_traits>

namespace gpulab {

template <class List>
requires std::has_unique_object_representations_v<typename List::value_type> std::string_view bytes_of(
    const List& list) {
  return {reinterpret_cast<const char*>(std::data(list)),
          std::size(list) * sizeof(typename List::value_type)};
}

template <class List>
std::size_t hash_bytes(const List& list) {
  return std::hash<std::string_view>{}(bytes_of(list));
}

}  // namespace gpulab
