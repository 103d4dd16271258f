#include "builtins/value.hpp"

#include <fmt/format.h>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/declined.hpp"

namespace gpulab {
namespace {

std::vector<double> codes_of(const std::string& text) {
  std::vector<double> codes;
  codes.reserve(text.size());
  for (const char character : text) codes.push_back(static_cast<unsigned char>(character));
  return codes;
}

std::vector<double> real_parts(ElementType type, const void* elements, std::int64_t count) {
  if (type == ElementType::float64) {
    return {static_cast<const double*>(elements), static_cast<const double*>(elements) + count};
  }
  std::vector<double> values(count);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = Scalar(type, static_cast<const std::byte*>(elements) + index * size_of(type)).real();
  }
  return values;
}

}  // namespace

Value row_of(std::vector<double> values) {
  const auto owner = std::make_shared<std::vector<double>>(std::move(values));
  return HostArray{ElementType::float64, {1, std::ssize(*owner)}, owner->data(), owner};
}

Value with_codes(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return value;
  Value codes = row_of(codes_of(*text));
  std::get<HostArray>(codes).shape = shape_of(value);
  return codes;
}

bool has_elements(const Value& value) {
  return std::holds_alternative<Array>(value) || std::holds_alternative<Scalar>(value) ||
         std::holds_alternative<HostArray>(value) || std::holds_alternative<Range>(value) ||
         std::holds_alternative<std::string>(value);
}

ElementType type_of(const Value& value) {
  if (const auto* array = std::get_if<Array>(&value)) return array->type();
  if (const auto* scalar = std::get_if<Scalar>(&value)) return scalar->type();
  if (const auto* array = std::get_if<HostArray>(&value)) return array->type;
  if (std::holds_alternative<Range>(value) || std::holds_alternative<std::string>(value))
    return ElementType::float64;
  decline(describe(value));
}

Shape shape_of(const Value& value) {
  if (const auto* array = std::get_if<Array>(&value)) return array->shape();
  if (std::holds_alternative<Scalar>(value)) return {1, 1};
  if (const auto* array = std::get_if<HostArray>(&value)) return array->shape;
  if (const auto* range = std::get_if<Range>(&value)) return {1, range->count};
  if (const auto* text = std::get_if<std::string>(&value)) return {text->empty() ? 0 : 1, std::ssize(*text)};
  decline(describe(value));
}

Array to_array(const Value& value) {
  if (const auto* array = std::get_if<Array>(&value)) return *array;
  // The host has already made real what it would.
  const auto as_it_is = [](Array array) {
    return is_complex(array.type()) ? array.as_staying_complex() : std::move(array);
  };
  if (const auto* scalar = std::get_if<Scalar>(&value)) return as_it_is(filled(*scalar));
  if (const auto* array = std::get_if<HostArray>(&value))
    return as_it_is(upload(array->type, array->shape, array->elements));
  if (const auto* range = std::get_if<Range>(&value))
    return progression(range->first, range->step, {1, range->count});
  decline(describe(value));
}

Array to_array(const Value& value, ElementType type) {
  const auto* scalar = std::get_if<Scalar>(&value);
  if (scalar != nullptr && is_float(scalar->type()) && is_float(type)) {
    return filled(Scalar::of(type, scalar->real(), scalar->imaginary()));
  }
  return convert(to_array(value), type);
}

std::vector<double> numbers_of(const Value& value) {
  if (const auto* scalar = std::get_if<Scalar>(&value)) return {scalar->real()};
  if (const auto* array = std::get_if<HostArray>(&value))
    return real_parts(array->type, array->elements, array->shape.count());
  const auto* range = std::get_if<Range>(&value);
  if (range == nullptr) return read_numbers(to_array(value));
  std::vector<double> values(range->count);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = range->first + static_cast<double>(index) * range->step;
  }
  return values;
}

std::string describe(const Value& value) {
  if (const auto* opaque = std::get_if<Opaque>(&value)) return opaque->description;
  if (const auto* text = std::get_if<std::string>(&value)) return fmt::format("the text '{}'", *text);
  if (is_sparse(value)) return "a sparse matrix";
  if (std::holds_alternative<Record>(value)) return "a struct";
  if (std::holds_alternative<Handle>(value)) return "a function handle";
  if (std::holds_alternative<Cells>(value)) return "a cell array";
  return fmt::format("a {} {} array", to_string(shape_of(value)), describe(type_of(value)));
}

}  // namespace gpulab
