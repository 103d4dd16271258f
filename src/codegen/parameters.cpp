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

std::uint16_t ParameterLayout::add_blank(const Field& field, Blank blank) {
  const std::uint16_t number = add(field);
  blank.at = static_cast<std::uint16_t>(end_ - fields.back().bytes);
  blank.bytes = fields.back().bytes;
  blank.scale = static_cast<std::uint16_t>(size_of(field.type));
  blanks.push_back(blank);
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
  for (std::size_t place = 0; place < values.size(); ++place)
    std::memcpy(&bytes[end_ - (values.size() - place) * size], &values[place], size);
  return number;
}

std::uint16_t ParameterLayout::add_offset(Offset offset) {
  if (offset.drift == no_drift) return add_index(offset.value);
  return add_blank({.type = index_type_}, {.kind = Blank::Kind::index, .offset = offset});
}

std::uint16_t ParameterLayout::add_address(int op, ElementType type, Offset offset) {
  return add_blank({.type = type, .kind = Field::Kind::pointer},
                   {.kind = Blank::Kind::address, .op = op, .offset = offset});
}

std::uint16_t ParameterLayout::add_constant(int op, ElementType type) {
  return add_blank({.type = type}, {.kind = Blank::Kind::constant, .op = op});
}

std::uint16_t ParameterLayout::add_flags() {
  return add_blank({.name = "flags", .type = ElementType::uint32, .kind = Field::Kind::pointer},
                   {Blank::Kind::flags});
}

std::uint16_t ParameterLayout::add_scratch() {
  return add_blank({.name = "partials", .kind = Field::Kind::untyped_pointer}, {Blank::Kind::scratch});
}

std::uint16_t ParameterLayout::add_direction(bool alternates) {
  if (!alternates) return add_index(0, "backwards");
  return add_blank({.name = "backwards", .type = index_type_}, {Blank::Kind::direction});
}

}  // namespace gpulab::codegen
