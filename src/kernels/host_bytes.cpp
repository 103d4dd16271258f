#include "kernels/host_bytes.hpp"

#include <algorithm>
#include <cstring>

namespace gpulab {

std::string bytes_of(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  std::string bytes(shape_of(value).count() * size_of(type_of(value)), '\0');
  const auto fill = [&](const void* elements) {
    std::copy_n(static_cast<const char*>(elements), bytes.size(), bytes.data());
  };
  if (const auto* array = std::get_if<Array>(&value)) {
    download(*array, bytes.data());
  } else if (const auto* scalar = std::get_if<Scalar>(&value)) {
    fill(scalar->data());
  } else if (const auto* elements = std::get_if<HostArray>(&value)) {
    fill(elements->elements);
  } else {
    fill(numbers_of(with_codes(value)).data());
  }
  return bytes;
}

Scalar converted(const Scalar& value, ElementType type) {
  if (value.type() == type) return value;
  // A double cannot stand between two 64-bit integers.
  const auto is_wide = [](ElementType each) { return is_integer(each) && size_of(each) == 8; };
  if (!is_wide(type) || !is_wide(value.type())) return Scalar::of(type, value.real(), value.imaginary());
  std::int64_t bits = 0;
  std::memcpy(&bits, value.data(), sizeof bits);
  if (bits < 0) bits = type == ElementType::uint64 ? 0 : INT64_MAX;
  return {type, &bits};
}

ValueBytes converted_bytes(const Value& value, ElementType type) {
  ValueBytes bytes;
  const auto add = [&](const Scalar& element) {
    const Scalar result = converted(element, type);
    const auto* first = static_cast<const std::byte*>(result.data());
    bytes.insert(bytes.end(), first, first + size_of(type));
  };
  if (const auto* scalar = std::get_if<Scalar>(&value)) {
    add(*scalar);
    return bytes;
  }
  const ElementType given = std::holds_alternative<std::string>(value) ? ElementType::uint8 : type_of(value);
  const std::string elements = bytes_of(value);
  for (std::size_t at = 0; at < elements.size(); at += size_of(given)) add(Scalar(given, &elements[at]));
  return bytes;
}

}  // namespace gpulab
