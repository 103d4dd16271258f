#include "ffi/numbers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace gpulab::ffi {
namespace {

constexpr std::size_t most_names_shown = 8;

template <class T>
T read_as(const void* element) {
  T value;
  std::memcpy(&value, element, sizeof value);
  return value;
}

template <class T>
void write_as(T value, std::byte* destination) {
  std::memcpy(destination, &value, sizeof value);
}

bool is_signed(ElementType type) { return type >= ElementType::int8 && type <= ElementType::int64; }

std::uint64_t bits_of(long double whole) {
  return whole < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(whole))
                   : static_cast<std::uint64_t>(whole);
}

[[noreturn]] void out_of_range(std::string_view wanted, long double number) {
  throw Mismatch{"ffi:argumentRange", fmt::format("must be {}, got {}", wanted, number_text(number))};
}

void write_integer(const Type& type, long double number, std::byte* destination) {
  const std::uint64_t all_ones = ~std::uint64_t{0} >> (64 - 8 * type.size);
  std::uint64_t most = type.element == ElementType::logical ? 1
                       : is_signed(type.element)            ? all_ones / 2
                                                            : all_ones;
  const std::int64_t least = is_signed(type.element) ? -static_cast<std::int64_t>(most) - 1 : 0;
  if (type.is(Kind::character)) most = all_ones;
  const bool fits = number >= least && number <= most;
  const std::uint64_t bits = fits ? bits_of(number) : 0;
  if (!fits || (number < 0 ? static_cast<std::int64_t>(bits) != number : bits != number))
    out_of_range(fmt::format("a whole number from {} to {}", least, most), number);
  static_assert(std::endian::native == std::endian::little);
  std::memcpy(destination, &bits, type.size);
}

void write_part(const Type& type, long double number, std::byte* destination) {
  if (type.is(Kind::long_double)) return write_as(number, destination);
  if (!is_float(type.element)) return write_integer(type, number, destination);
  if (!is_single(type.element)) return write_as(static_cast<double>(number), destination);
  const auto rounded = static_cast<float>(number);
  if (std::isinf(rounded) && !std::isinf(number)) out_of_range("within the range of single", number);
  write_as(rounded, destination);
}

std::string choices_of(const Type& type) {
  std::string text = "one of";
  for (std::size_t index = 0; index < std::min(type.enumerators.size(), most_names_shown); ++index) {
    const Enumerator& each = type.enumerators[index];
    text += fmt::format("{} {} ({})", index == 0 ? "" : ",", each.name, each.number);
  }
  return type.enumerators.size() > most_names_shown ? text + ", ..." : text;
}

// The whole name, or else the end of just one: 'N' for CUBLAS_OP_N.
const Enumerator& enumerator_named(const Type& type, const std::string& name) {
  const auto& all = type.enumerators;
  if (const auto exact = std::ranges::find(all, name, &Enumerator::name); exact != all.end()) return *exact;
  const auto ends_so = [ending = '_' + name](const Enumerator& each) { return each.name.ends_with(ending); };
  if (std::ranges::count_if(all, ends_so) == 1) return *std::ranges::find_if(all, ends_so);
  throw Mismatch{"ffi:argumentRange", fmt::format("must be {}, got '{}'", choices_of(type), name)};
}

// An enumeration with several single bits may be a set of flags.
bool is_value_of(const Type& type, std::uint64_t number) {
  std::uint64_t flags = 0;
  for (const Enumerator& each : type.enumerators) {
    const auto bits = static_cast<std::uint64_t>(each.number);
    if (bits == number) return true;
    if (std::has_single_bit(bits)) flags |= bits;
  }
  return std::popcount(flags) > 1 && (number & ~flags) == 0;
}

void store_enumerator(const Type& source, const Enumerator& enumerator, const Type& type,
                      std::byte* destination) {
  const ElementType wide = is_signed(source.element) ? ElementType::int64 : ElementType::uint64;
  convert({wide, &enumerator.number, 1}, type, destination);
}

}  // namespace

long double read_number(ElementType type, const void* element) {
  switch (real_of(type)) {
    case ElementType::float64: return read_as<double>(element);
    case ElementType::float32: return read_as<float>(element);
    case ElementType::int8: return read_as<std::int8_t>(element);
    case ElementType::int16: return read_as<std::int16_t>(element);
    case ElementType::int32: return read_as<std::int32_t>(element);
    case ElementType::int64: return read_as<std::int64_t>(element);
    case ElementType::uint16: return read_as<std::uint16_t>(element);
    case ElementType::uint32: return read_as<std::uint32_t>(element);
    case ElementType::uint64: return read_as<std::uint64_t>(element);
    default: return read_as<std::uint8_t>(element);
  }
}

std::string number_text(long double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Inf" : "Inf";
  if (number == std::floor(number) && std::abs(number) <= 0x1p64L) return fmt::format("{:.0f}", number);
  return fmt::format("{}", static_cast<double>(number));
}

std::optional<Elements> elements_of(const CallValue& value) {
  if (const auto* scalar = value.as<Scalar>()) return Elements{scalar->type(), scalar->data(), 1};
  if (const auto* array = value.as<HostArray>())
    return Elements{array->type, array->elements, static_cast<std::size_t>(array->shape.count())};
  return std::nullopt;
}

void convert(const Elements& source, const Type& type, std::byte* destination) {
  if (source.type == type.element && !type.is(Kind::long_double)) {
    if (source.count > 0) std::memcpy(destination, source.data, source.count * type.size);
    return;
  }
  if (is_complex(source.type) && !is_complex(type.element))
    throw Mismatch{"ffi:argumentClass", "must be real, got a complex value"};
  const std::size_t step = size_of(source.type);
  const auto* element = static_cast<const std::byte*>(source.data);
  for (std::size_t index = 0; index < source.count; ++index, element += step, destination += type.size) {
    write_part(type, read_number(source.type, element), destination);
    if (!is_complex(type.element)) continue;
    const long double imaginary = is_complex(source.type) ? read_number(source.type, element + step / 2) : 0;
    write_part(type, imaginary, destination + type.size / 2);
  }
}

void store_number(const Type& type, const CallValue& given, std::byte* destination) {
  const bool is_enumeration = type.is(Kind::enumeration);
  if (const auto source = elements_of(given); source && source->count == 1) {
    // An integer class passes any value, for the enumerations that a header leaves open.
    if (is_enumeration && !is_integer(source->type)) {
      const long double number = read_number(source->type, source->data);
      if (!(std::abs(number) < 0x1p63L) || !is_value_of(type, bits_of(number)))
        out_of_range(choices_of(type), number);
    }
    return convert(*source, type, destination);
  }
  if (const auto* value = given.as<EnumValue>();
      value != nullptr && (!is_enumeration || value->type->name == type.name))
    return store_enumerator(*value->type, *value->enumerator, type, destination);
  if (const auto* text = given.as<std::string>()) {
    if (is_enumeration) return store_enumerator(type, enumerator_named(type, *text), type, destination);
    if (text->size() == 1 && type.is_byte()) return write_as(text->front(), destination);
  }
  if (const auto* array = given.as<Array>(); array != nullptr && array->count() == 1) {
    alignas(double) std::byte element[16];
    download(*array, element);
    return store_number(type, Scalar(array->type(), element), destination);
  }
  wrong_class(is_enumeration   ? choices_of(type)
              : type.is_byte() ? "one number or character"
                               : "one number",
              given);
}

CallValue load_number(const Type& type, const std::byte* source) {
  if (type.is(Kind::long_double))
    return Scalar::of(type.element, static_cast<double>(read_as<long double>(source)));
  if (type.element == ElementType::logical) return Scalar::of(type.element, *source != std::byte{0});
  if (is_float(type.element)) return Scalar(type.element, source);
  const long double number = read_number(type.element, source);
  const auto named =
      std::ranges::find(type.enumerators, static_cast<std::int64_t>(bits_of(number)), &Enumerator::number);
  if (named != type.enumerators.end()) return EnumValue{&type, &*named};
  const auto nearest = static_cast<double>(number);
  return type.size == 8 ? Scalar(type.element, source) : Scalar(ElementType::float64, &nearest);
}

}  // namespace gpulab::ffi
