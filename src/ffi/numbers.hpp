// Converts numbers to C's types, refusing what would change them.
#pragma once

#include <string>

#include "ffi/call_value.hpp"

namespace gpulab::ffi {

// The real part. A long double holds every 64-bit integer exactly.
long double read_number(ElementType type, const void* element);
std::string number_text(long double number);

// The elements of a host number or array, which stay `value`'s.
struct Elements {
  ElementType type;
  const void* data;
  std::size_t count;
};
std::optional<Elements> elements_of(const CallValue& value);

// `type` is numeric. Only rounding to single is allowed to lose anything; the rest throws Mismatch.
void convert(const Elements& source, const Type& type, std::byte* destination);

// One value, which may also be a character, an enumerator's name or a 1x1 gpuArray.
void store_number(const Type& type, const CallValue& value, std::byte* destination);

// An integer of up to 32 bits comes back as a double, and an enumerator as an EnumValue.
CallValue load_number(const Type& type, const std::byte* source);

}  // namespace gpulab::ffi
