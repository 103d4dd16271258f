#include "ffi/call_value.hpp"

#include "ffi/numbers.hpp"
#include "ffi/pointer.hpp"

namespace gpulab::ffi {

std::string describe(const CallValue& given) {
  if (const auto* scalar = given.as<Scalar>()) {
    if (is_complex(scalar->type())) return fmt::format("{}{:+}i", scalar->real(), scalar->imaginary());
    const std::string number = number_text(read_number(scalar->type(), scalar->data()));
    if (scalar->type() == ElementType::float64) return number;
    return fmt::format("{}({})", class_name(scalar->type()), number);
  }
  if (const auto* array = given.as<HostArray>())
    return fmt::format("a {} {} array", to_string(array->shape), gpulab::describe(array->type));
  if (const auto* array = given.as<Array>())
    return fmt::format("a {} {} gpuArray", to_string(array->shape()), gpulab::describe(array->type()));
  if (const auto* text = given.as<std::string>())
    return text->size() <= 60 ? fmt::format("the text '{}'", *text)
                              : fmt::format("{} characters", text->size());
  if (const auto* value = given.as<EnumValue>())
    return fmt::format("{}, of the enum {}", value->enumerator->name, value->type->name);
  if (const auto* pointer = given.as<SharedPointer>()) {
    if ((*pointer)->role == Role::structure) return "a libstruct of type " + (*pointer)->target->name;
    return "a lib.pointer of type " + data_type(**pointer);
  }
  if (const auto* structs = given.as<Structs>()) return fmt::format("a {} struct", to_string(structs->shape));
  if (const auto* list = given.as<List>()) return fmt::format("a {} cell array", to_string(list->shape));
  return given.as<SessionReference>() != nullptr ? "a gpulab.library" : given.as<Opaque>()->description;
}

bool is_empty_array(const CallValue& value) {
  const auto* array = value.as<HostArray>();
  return array != nullptr && array->shape.count() == 0;
}

CallValue call_value_of(const Constant& constant) {
  if (const auto* text = std::get_if<std::string>(&constant)) return *text;
  if (const auto* real = std::get_if<double>(&constant)) return Scalar(ElementType::float64, real);
  const Scalar whole = std::holds_alternative<std::int64_t>(constant)
                           ? Scalar(ElementType::int64, &std::get<std::int64_t>(constant))
                           : Scalar(ElementType::uint64, &std::get<std::uint64_t>(constant));
  const double nearest = whole.real();
  return nearest > -0x1p53 && nearest < 0x1p53 ? Scalar(ElementType::float64, &nearest) : whole;
}

CallValue column_of(const std::vector<std::string>& texts) {
  return List{{std::ssize(texts), texts.empty() ? 0 : 1}, {texts.begin(), texts.end()}};
}

void wrong_class(std::string_view wanted, const CallValue& given, std::string_view advice) {
  throw Mismatch{"ffi:argumentClass", fmt::format("must be {}, got {}{}{}", wanted, describe(given),
                                                  advice.empty() ? "" : ". ", advice)};
}

}  // namespace gpulab::ffi
