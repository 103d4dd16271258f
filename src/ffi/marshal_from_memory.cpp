// The half of marshal.hpp that goes from memory to values.
#include <algorithm>
#include <cstring>

#include "ffi/bad_addresses.hpp"
#include "ffi/marshal.hpp"
#include "ffi/numbers.hpp"

namespace gpulab::ffi {
namespace {

// With `keeps_bytes` nothing is taken for text, so that the value can go back unchanged. That holds in a
// union, and in a struct that is only an array of char, such as a UUID or an IPC handle.
struct Loader {
  const SharedOrigin& origin;
  bool keeps_bytes = false;

  CallValue value(const Type& type, const std::byte* source) const {
    if (type.is_numeric()) return load_number(type, source);
    if (type.is(Kind::pointer)) return address(type, source);
    if (type.is(Kind::record)) return records(type, {1, 1}, source);
    if (!type.is(Kind::array))
      return array(number_type(ElementType::uint8), {1, static_cast<std::int64_t>(type.size)}, source,
                   nullptr);
    // C's last subscript is the language's first, so the elements keep their order in memory.
    Extents extents;
    const Type* element = &type;
    for (; element->is(Kind::array); element = element->target)
      extents.insert(extents.begin(), element->count);
    if (extents.size() == 1) extents.insert(extents.begin(), 1);
    if (type.target->is(Kind::character) && !keeps_bytes) return *try_read_text(source, type.size);
    return array(*element, Shape(extents), source, nullptr);
  }

  CallValue address(const Type& type, const std::byte* source) const {
    void* address = nullptr;
    std::memcpy(&address, source, sizeof address);
    Pointer pointer = pointer_at(*type.target, address, origin);
    const bool is_gone = pointer.origin && !pointer.origin->is_loaded;
    if (type.points_to(Kind::character) && !keeps_bytes && !pointer.is_on_device() && !is_gone) {
      if (address == nullptr) return HostArray{ElementType::float64, {}, nullptr, nullptr};
      const std::size_t most = pointer.lent ? pointer.lent->bytes_from(pointer.address) : PTRDIFF_MAX;
      if (auto text = try_read_text(address, most)) return *text;
    }
    return std::make_shared<Pointer>(std::move(pointer));
  }

  CallValue member(const Member& field, const std::byte* record) const {
    if (field.bits == 0)
      return Loader{origin, keeps_bytes || field.overlaps}.value(*field.type, record + field.offset);
    const bool is_signed = is_integer(field.type->element) && field.type->element <= ElementType::int64;
    std::uint64_t bits = 0;
    for (unsigned bit = 0; bit < (is_signed ? 64 : field.bits); ++bit) {
      const unsigned place = field.first_bit + std::min(bit, field.bits - 1);
      bits |= (std::to_integer<std::uint64_t>(record[field.offset + place / 8]) >> place % 8 & 1) << bit;
    }
    return load_number(*field.type, reinterpret_cast<const std::byte*>(&bits));
  }

  CallValue records(const Type& type, const Shape& shape, const std::byte* source) const {
    const bool is_blob = type.members.size() == 1 && type.members[0].type->is(Kind::array) &&
                         type.members[0].type->target->is(Kind::character);
    const Loader inner = {origin, keeps_bytes || is_blob};
    Structs structs = {shape, {}, {}};
    for (const Member& field : type.members) structs.names.push_back(field.name);
    for (std::int64_t index = 0; index < shape.count(); ++index) {
      for (const Member& field : type.members)
        structs.values.push_back(inner.member(field, source + index * type.size));
    }
    return structs;
  }

  CallValue array(const Type& type, const Shape& shape, const std::byte* source,
                  std::shared_ptr<const void> owner) const {
    const auto count = static_cast<std::size_t>(shape.count());
    if (type.is(Kind::record)) return records(type, shape, source);
    if (type.is(Kind::long_double) || (type.is_numeric() && type.element == ElementType::logical)) {
      const std::size_t size = size_of(type.element);
      auto copy = std::make_shared<std::vector<std::byte>>(count * size);
      for (std::size_t index = 0; index < count; ++index)
        std::memcpy(&(*copy)[index * size],
                    load_number(type, source + index * type.size).as<Scalar>()->data(), size);
      return HostArray{type.element, shape, copy->data(), copy};
    }
    if (count == 1 && !type.is(Kind::number) && !type.is(Kind::character)) return value(type, source);
    if (type.is_numeric()) {
      if (owner) return HostArray{type.element, shape, source, std::move(owner)};
      auto copy = std::make_shared<std::vector<std::byte>>(source, source + count * type.size);
      return HostArray{type.element, shape, copy->data(), copy};
    }
    List list = {shape, {}};
    for (std::size_t index = 0; index < count; ++index)
      list.items.push_back(value(type, source + index * type.size));
    return list;
  }
};

}  // namespace

CallValue load(const Type& type, const std::byte* source, const SharedOrigin& origin) {
  return Loader{origin}.value(type, source);
}

CallValue load_member(const Member& member, const std::byte* record, const SharedOrigin& origin) {
  return Loader{origin}.member(member, record);
}

CallValue load_array(const Type& type, const Shape& shape, const std::byte* source,
                     const std::shared_ptr<LentMemory>& lent, const SharedOrigin& origin) {
  CallValue loaded = Loader{origin}.array(type, shape, source, lent);
  if (type.points_to(Kind::character) && shape.is_scalar()) return List{shape, {std::move(loaded)}};
  return loaded;
}

}  // namespace gpulab::ffi
