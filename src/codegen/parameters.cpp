#include "codegen/parameters.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace gpulab::codegen {

std::uint16_t ParameterLayout::add(Field field) {
  field.bytes = field.kind == Field::Kind::value ? size_of(field.type) : sizeof(void*);
  end_ = (end_ + field.bytes - 1) / field.bytes * field.bytes +
         std::size_t{field.bytes} * std::max(field.length, 1U);
  if (end_ > capacity) fail("kernel:arguments", "an expression needs too many kernel arguments");
  bytes.resize((end_ + 15) / 16 * 16);
  fields.push_back(field);
  return static_cast<std::uint16_t>(fields.size() - 1);
}

std::uint16_t ParameterLayout::add_late_field(const Field& field, LateField late) {
  const std::uint16_t number = add(field);
  late.at = static_cast<std::uint16_t>(end_ - fields.back().bytes);
  late.bytes = fields.back().bytes;
  late.scale = static_cast<std::uint16_t>(size_of(field.type));
  late_fields.push_back(late);
  return number;
}

// The low bytes of a number come first, on every host and device.
std::uint16_t ParameterLayout::add_index(std::int64_t value, const char* name) {
  const std::uint16_t number = add({name, 0, 0, index_type_});
  std::memcpy(&bytes[end_ - size_of(index_type_)], &value, size_of(index_type_));
  return number;
}

std::uint16_t ParameterLayout::add_indices(std::span<const std::int64_t> values, const char* name) {
  const std::uint16_t number = add({name, static_cast<std::uint32_t>(values.size()), 0, index_type_});
  const std::size_t size = size_of(index_type_);
  for (std::size_t index = 0; index < values.size(); ++index)
    std::memcpy(&bytes[end_ - (values.size() - index) * size], &values[index], size);
  return number;
}

std::uint16_t ParameterLayout::add_offset(Offset offset) {
  if (offset.drift == no_drift) return add_index(offset.value);
  return add_late_field({.type = index_type_}, {.kind = LateField::Kind::index, .offset = offset});
}

std::uint16_t ParameterLayout::add_address(int op, ElementType type, Offset offset) {
  return add_late_field({.type = type, .kind = Field::Kind::pointer},
                        {.kind = LateField::Kind::address, .op = op, .offset = offset});
}

std::uint16_t ParameterLayout::add_constant(int op, ElementType type) {
  return add_late_field({.type = type}, {.kind = LateField::Kind::constant, .op = op});
}

std::uint16_t ParameterLayout::add_flags() {
  return add_late_field({.name = "flags", .type = ElementType::uint32, .kind = Field::Kind::pointer},
                        {LateField::Kind::flags});
}

std::uint16_t ParameterLayout::add_scratch() {
  return add_late_field({.name = "partials", .kind = Field::Kind::untyped_pointer},
                        {LateField::Kind::scratch});
}

std::uint16_t ParameterLayout::add_direction(bool alternates) {
  if (!alternates) return add_index(0, "backwards");
  return add_late_field({.name = "backwards", .type = index_type_}, {LateField::Kind::direction});
}

}  // namespace gpulab::codegen
