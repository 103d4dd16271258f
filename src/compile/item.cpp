#include "compile/item.hpp"

#include <algorithm>
#include <cstring>

namespace gpulab::compile {

using Kind = Item::Kind;

void refuse(std::string reason, std::string remedy) { throw Refusal{std::move(reason), std::move(remedy)}; }

std::optional<double> Item::number() const {
  const auto* scalar = as<Scalar>();
  if (scalar == nullptr || scalar->type() != ElementType::float64) return std::nullopt;
  double held = 0;
  std::memcpy(&held, scalar->data(), sizeof held);
  return held;
}

const Item* Structure::find(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &std::pair<std::string, Item>::first);
  return found == fields.end() ? nullptr : &found->second;
}

Item empty_matrix() { return Value(HostArray{ElementType::float64, {}, nullptr, nullptr}); }

Item cells_of(Shape shape, std::vector<Item> items) {
  return {Kind::cells, std::make_shared<CellArray>(std::move(shape), std::move(items))};
}

Item function_of(Handle handle, std::shared_ptr<Payload> original) {
  auto closure = std::make_shared<Closure>();
  closure->handle = std::move(handle);
  closure->original = std::move(original);
  return {Kind::function, std::move(closure)};
}

Item from_host(Value value, std::shared_ptr<Payload> original) {
  if (std::holds_alternative<Opaque>(value)) return {Kind::data, std::move(original)};
  const auto* scalar = std::get_if<Scalar>(&value);
  if (scalar != nullptr && (!is_complex(scalar->type()) || scalar->imaginary() != 0)) original = nullptr;
  return {std::move(value), std::move(original)};
}

const Payload* original_of(const Item& item) {
  const Payload* original =
      item.kind == Kind::function ? payload_of<Closure>(item).original.get() : item.payload.get();
  if (original != nullptr || item.kind == Kind::value) return original;
  refuse(item.kind == Kind::function ? "a function handle that it makes and then hands to the host"
                                     : "the variable of a loop that did not run");
}

std::optional<Shape> known_shape(const Item& item) {
  if (const auto* array = item.as<Array>()) return array->shape();
  switch (item.kind) {
    case Kind::paged: return std::get<Array>(item.value).shape().with(2, 1);
    case Kind::cells: return payload_of<CellArray>(item).shape;
    case Kind::structure:
    case Kind::function: return Shape{1, 1};
    case Kind::value:
      // The host counts characters, which need not be bytes.
      if (has_elements(item.value) && item.as<std::string>() == nullptr) return shape_of(item.value);
      [[fallthrough]];
    default: return std::nullopt;
  }
}

Value as_value(const Item& item) {
  if (item.kind == Kind::value) return item.value;
  if (item.kind == Kind::function && payload_of<Closure>(item).handle)
    return payload_of<Closure>(item).handle;
  if (item.kind != Kind::structure) refuse("a value that the function that takes it cannot be given");
  Record record;
  for (const auto& [name, field] : payload_of<Structure>(item).fields) {
    const bool has_value = field.kind == Kind::value || field.kind == Kind::structure ||
                           (field.kind == Kind::function && payload_of<Closure>(field).handle);
    record.push_back({name, has_value ? as_value(field) : Opaque{"a value that a kernel cannot use"}});
  }
  return record;
}

std::vector<Value> as_values(std::span<const Item> items) {
  std::vector<Value> values;
  std::ranges::transform(items, std::back_inserter(values), [](const Item& item) { return as_value(item); });
  return values;
}

}  // namespace gpulab::compile
