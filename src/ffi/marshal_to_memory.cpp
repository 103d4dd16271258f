// The half of marshal.hpp that goes from values to memory.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "ffi/marshal.hpp"
#include "ffi/numbers.hpp"
#include "ffi/pointer_contents.hpp"

namespace gpulab::ffi {
namespace {

constexpr std::size_t most_bytes_copied_for_reading = 64 << 10;

Shape shape_of(const CallValue& value) {
  if (const auto* array = value.as<HostArray>()) return array->shape;
  if (const auto* structs = value.as<Structs>()) return structs->shape;
  if (const auto* list = value.as<List>()) return list->shape;
  return {1, 1};
}

void store_bits(const Member& member, const CallValue& value, std::byte* record) {
  std::uint64_t bits = 0;
  store_number(*member.type, value, reinterpret_cast<std::byte*>(&bits));
  const long double number = read_number(member.type->element, &bits);
  const bool is_signed = is_integer(member.type->element) && member.type->element <= ElementType::int64;
  const long double limit = std::ldexp(1.0L, static_cast<int>(member.bits) - (is_signed ? 1 : 0));
  if (number >= limit || number < -limit) {
    throw Mismatch{"ffi:argumentRange",
                   fmt::format("must fit in {} bits, got {}", member.bits, number_text(number))};
  }
  for (unsigned bit = 0; bit < member.bits; ++bit) {
    const unsigned place = member.first_bit + bit;
    const auto mask = static_cast<std::byte>(1 << place % 8);
    std::byte& byte = record[member.offset + place / 8];
    byte = (bits >> bit & 1) != 0 ? byte | mask : byte & ~mask;
  }
}

// Fields that are not given stay zero.
void store_record(const Type& type, const Structs& structs, std::size_t index, std::byte* destination,
                  KeptMemory& kept) {
  std::vector<std::pair<const Member*, const CallValue*>> overlapping;
  for (std::size_t field = 0; field < structs.names.size(); ++field) {
    const auto member = std::ranges::find(type.members, structs.names[field], &Member::name);
    if (member == type.members.end()) {
      throw Mismatch{"ffi:noSuchField",
                     fmt::format("has the field '{}', which {} lacks", structs.names[field], type.name)};
    }
    const CallValue& value = structs.values[index * structs.names.size() + field];
    if (is_empty_array(value)) continue;
    store_member(*member, value, destination, kept);
    if (member->overlaps) overlapping.emplace_back(&*member, &value);
  }
  // A union that came from the library has every field, and they agree. Any other would lose one.
  for (std::size_t each = 0; each + 1 < overlapping.size(); ++each) {
    std::vector<std::byte> again(destination, destination + type.size);
    store_member(*overlapping[each].first, *overlapping[each].second, again.data(), kept);
    if (std::equal(again.begin(), again.end(), destination)) continue;
    throw Mismatch{"ffi:argumentRange",
                   fmt::format("gives '{}' and another field of the same union different "
                               "contents. Give only one",
                               overlapping[each].first->name)};
  }
}

// Stores all that shape_of counts.
void store_elements(const Type& type, const CallValue& value, std::byte* destination, KeptMemory& kept) {
  const auto* structs = value.as<Structs>();
  if (const auto* list = value.as<List>()) {
    for (const CallValue& item : list->items) {
      store(type, item, destination, kept);
      destination += type.size;
    }
  } else if (structs != nullptr && type.is(Kind::record)) {
    for (std::int64_t index = 0; index < structs->shape.count(); ++index)
      store_record(type, *structs, index, destination + index * type.size, kept);
  } else if (value.as<HostArray>() != nullptr && type.is_numeric()) {
    convert(*elements_of(value), type, destination);
  } else {
    store(type, value, destination, kept);
  }
}

void store_array(const Type& type, const CallValue& value, std::byte* destination, KeptMemory& kept) {
  const Type* element = type.is(Kind::array) ? type.target : &number_type(ElementType::uint8);
  while (element->is(Kind::array) && value.as<List>() == nullptr) element = element->target;
  const std::size_t count = element->size == 0 ? 0 : type.size / element->size;
  if (const auto* text = value.as<std::string>(); text != nullptr && element->is_byte()) {
    if (text->size() > count) wrong_class(fmt::format("at most {} characters", count), value);
    std::memcpy(destination, text->data(), text->size());
    return;
  }
  if (static_cast<std::size_t>(shape_of(value).count()) != count)
    wrong_class(fmt::format("{} values of {}", count, c_name(*element)), value);
  if (count > 0) store_elements(*element, value, destination, kept);
}

void store_address(const Type& type, const CallValue& value, std::byte* destination, KeptMemory& kept) {
  if (value.as<Array>() != nullptr && !type.has_const_target) {
    wrong_class("a lib.pointer", value,
                "What the library wrote would be lost; wrap the gpuArray with libpointer");
  }
  const Pointer pointer = point_at(type, value);
  if (pointer.lent) kept.push_back(pointer.lent);
  std::memcpy(destination, &pointer.address, sizeof pointer.address);
}

Pointer point_with(const Type& type, const Pointer& given, const CallValue& value) {
  check_alive(given);
  if (given.role == Role::slot && !type.points_to(Kind::pointer))
    return point_with(type, inside(given), value);
  if (!is_compatible(type, pointer_to(*given.target))) {
    wrong_class(fmt::format("of type {}", matlab_name(type)), value,
                "If that is meant, change it with setdatatype");
  }
  if (given.lent && given.lent->is_read_only() && !type.has_const_target)
    throw Mismatch{"ffi:readOnly",
                   "points into an array that was passed as const, and could be written here"};
  return given;
}

Pointer point_at_device(const Type& type, const CallValue& value) {
  const Array& array = *value.as<Array>();
  const Type& target = *type.target;
  const Type& content = number_type(array.type());
  if (target.is_numeric() && !is_compatible(target, content)) {
    wrong_class(fmt::format("{} data", gpulab::describe(target.element)), value,
                "A gpuArray is not converted for you");
  }
  if (target.is(Kind::pointer) && array.type() != ElementType::uint64)
    wrong_class("pointers, or their addresses as uint64", value);
  auto lent = std::make_shared<LentMemory>(array, !type.has_const_target);
  return {&target, &content, lent->data(), array.shape(), lent};
}

Pointer point_at_text(const Type& target, const std::string& text) {
  auto lent = std::make_shared<LentMemory>(text.size() + 1, 1);
  std::memcpy(lent->data(), text.data(), text.size());
  return {&target, target.is(Kind::nothing) ? &char_type() : &target, lent->data(),
          Shape{1, std::ssize(text)}, lent};
}

// void* takes numbers as they are, and so does char*, since only text comes back as text.
const Type& content_for(const Type& target, const CallValue& given) {
  const auto elements = elements_of(given);
  if (target.is(Kind::character) && elements)
    return number_type(elements->type == ElementType::int8 ? ElementType::int8 : ElementType::uint8);
  if (!target.is(Kind::nothing)) return target;
  if (elements) return number_type(elements->type);
  if (const auto* value = given.as<EnumValue>()) return *value->type;

  wrong_class("numbers, text or a lib.pointer", given,
              given.as<Structs>() != nullptr ? "Give it a type with libstruct" : "");
}

}  // namespace

void store(const Type& type, const CallValue& value, std::byte* destination, KeptMemory& kept) {
  if (type.is_numeric()) return store_number(type, value, destination);
  if (type.is(Kind::pointer)) return store_address(type, value, destination, kept);
  if (!type.is(Kind::record)) return store_array(type, value, destination, kept);
  if (const auto* pointer = value.as<SharedPointer>();
      pointer != nullptr && is_compatible(type, *(*pointer)->content)) {
    const Pointer& source = **pointer;
    if (!source.lent || source.is_on_device() || source.lent->bytes_from(source.address) < type.size)
      return store(type, value_of(source), destination, kept);
    std::memcpy(destination, source.address, type.size);
    return kept.push_back(source.lent);
  }
  const auto* structs = value.as<Structs>();
  if (structs == nullptr || !structs->shape.is_scalar())
    wrong_class("one struct of type " + type.name, value);
  store_record(type, *structs, 0, destination, kept);
}

void store_member(const Member& member, const CallValue& value, std::byte* record, KeptMemory& kept) {
  try {
    if (member.bits > 0) return store_bits(member, value, record);
    store(*member.type, value, record + member.offset, kept);
  } catch (Mismatch& mismatch) {
    mismatch.message = fmt::format("has a field '{}' that {}", member.name, mismatch.message);
    throw;
  }
}

Pointer point_at(const Type& type, const CallValue& value) {
  const Type& target = *type.target;
  if (const auto* pointer = value.as<SharedPointer>()) return point_with(type, **pointer, value);
  if (is_empty_array(value)) return {&target};
  if (target.is(Kind::opaque) || target.is(Kind::function)) {
    if (const auto* scalar = value.as<Scalar>(); scalar != nullptr && scalar->real() == 0) return {&target};
    if (target.is(Kind::opaque)) wrong_class("a handle of type " + matlab_name(type), value);
    wrong_class("a lib.pointer to a C function, or []", value, "C cannot call back into the interpreter");
  }
  if (value.as<Array>() != nullptr) return point_at_device(type, value);
  if (const auto* text = value.as<std::string>();
      text != nullptr && (target.is_byte() || target.is(Kind::nothing)))
    return point_at_text(target, *text);

  const Type& content = content_for(target, value);
  const auto* array = value.as<HostArray>();
  if (content.is(Kind::unsupported)) wrong_class("a lib.pointer or a gpuArray", value);
  const bool takes_only_numbers = content.is_numeric() && !content.is(Kind::enumeration);
  if (takes_only_numbers && !elements_of(value) && value.as<EnumValue>() == nullptr)
    wrong_class(content.is_byte() ? "text, numbers or a lib.pointer" : "numbers or a lib.pointer", value);
  // Numbers for a T** are one array, behind one more pointer.
  const Shape shape = content.is(Kind::pointer) && array != nullptr ? Shape{1, 1} : shape_of(value);
  const std::size_t bytes = shape.count() * content.size;
  std::shared_ptr<LentMemory> lent;
  if (type.has_const_target && array != nullptr && bytes > most_bytes_copied_for_reading &&
      content.is(Kind::number) && content.element == array->type) {
    lent = std::make_shared<LentMemory>(array->elements, bytes, array->owner);
  } else {
    // A list of pointers ends with a null one, as argv does.
    lent = std::make_shared<LentMemory>(bytes + (content.is(Kind::pointer) ? content.size : 0),
                                        content.alignment);
    if (shape.count() == 0 && value.as<Structs>() != nullptr) return {&target};
    KeptMemory kept;
    store_elements(content, value, lent->data(), kept);
    lent->keep(kept);
  }
  return {&target, &content, lent->data(), shape, lent};
}

}  // namespace gpulab::ffi
