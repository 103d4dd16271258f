#include "compile/indexing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "array/subscript.hpp"
#include "builtins/arguments.hpp"
#include "compile/interpreter.hpp"
#include "compile/pages.hpp"
#include "compile/pure_calls.hpp"

namespace gpulab::compile {
namespace {

using Kind = Item::Kind;

bool is_unset_or_empty(const Item& item) {
  const auto* array = item.as<HostArray>();
  return item.kind == Kind::unset ||
         (array != nullptr && array->type == ElementType::float64 && array->shape.is_zero_by_zero());
}

// The host picks from an array of the positions.
CellArray selected_cells(const CellArray& cells, std::span<const Item> subscripts) {
  if (const auto position = linear_index(cells.shape, subscripts)) return {{1, 1}, {cells.items[*position]}};
  if (subscripts.size() == 1 && is_option(subscripts[0].value, ":"))
    return {{cells.shape.count(), 1}, cells.items};
  Items operands = {row_of({cells.shape.extents().begin(), cells.shape.extents().end()})};
  operands[0] = call_on_host("@(size) reshape(1:prod(size), size)", all(operands));
  operands.insert(operands.end(), subscripts.begin(), subscripts.end());
  const Value positions = call_pure(pure_operator("index"), all(operands)).value;
  CellArray part(shape_of(positions), {});
  for (const double position : numbers_of(positions))
    part.items.push_back(cells.items[static_cast<std::size_t>(position) - 1]);
  return part;
}

const std::string& name_in(const Selector& selector) {
  const auto* name = selector.subscripts.front().as<std::string>();
  const auto is_fit = [](char letter) { return letter == '_' || (letter > 0 && std::isalnum(letter) != 0); };
  if (name == nullptr || name->empty() || std::isalpha(name->front()) == 0 ||
      !std::ranges::all_of(*name, is_fit))
    refuse("a field with an unusual name");
  return *name;
}

Item& field_to_replace(Item& container, const std::string& name) {
  if (is_unset_or_empty(container)) container = {Kind::structure, std::make_shared<Structure>()};
  if (container.kind != Kind::structure) refuse("an assignment to a field of what is not one struct");
  auto& fields = own_payload_of<Structure>(container).fields;
  const auto found = std::ranges::find(fields, name, &std::pair<std::string, Item>::first);
  return found != fields.end() ? found->second : fields.emplace_back(name, Item()).second;
}

Item& contents_to_replace(Item& container, std::span<const Item> subscripts) {
  if (is_unset_or_empty(container)) container = cells_of({}, {});
  if (container.kind != Kind::cells) refuse("braces on what is not a cell array");
  auto& cells = own_payload_of<CellArray>(container);
  if (const auto position = linear_index(cells.shape, subscripts)) return cells.items[*position];
  constexpr std::int64_t longest = 1 << 24;
  const std::int64_t count =
      subscripts.size() == 1 ? linear_index({1, longest}, subscripts).value_or(-1) + 1 : 0;
  const bool is_row = cells.shape.is_zero_by_zero() || (cells.shape.is_vector() && cells.shape[0] == 1);
  if (count == 0 || !(is_row || (cells.shape.is_vector() && cells.shape[0] > 1)))
    refuse("an assignment to several cells, or one that enlarges a matrix of cells");
  cells.shape = is_row ? Shape{1, count} : Shape{count, 1};
  cells.items.resize(count, empty_matrix());
  return cells.items.back();
}

bool replace_on_device(Item& container, std::span<const Item> subscripts, const Item* value) {
  static const Function& assign = function_named("assign");
  static const Function& remove = function_named("remove");
  if (container.as<Array>() == nullptr || !std::ranges::all_of(subscripts, is_plain_argument)) return false;
  SmallVector<Value, 5> values = {container.value};
  if (value != nullptr) {
    // The front ends differ on an empty value, and on text.
    const auto shape = known_shape(*value);
    if (value->kind != Kind::value || !shape || shape->count() == 0) return false;
    values.push_back(value->value);
  }
  for (const Item& subscript : subscripts) values.push_back(subscript.value);
  try {
    container = std::move((value != nullptr ? assign : remove)({values.data(), values.size()}).front());
    return true;
  } catch (const Declined&) {
    return false;
  }
}

void replace_elements(Item& container, std::span<const Item> subscripts, const Item* value) {
  if (replace_on_device(container, subscripts, value)) return;
  if (value != nullptr && (container.kind == Kind::paged || value->kind == Kind::paged))
    return replace_on_pages(container, subscripts, *value);
  const auto is_object = [](const Item& item) { return item.kind == Kind::object; };
  if (is_object(container) || std::ranges::any_of(subscripts, is_object) ||
      (value != nullptr && is_object(*value)))
    refuse("an object, whose methods could do anything");
  if (container.kind == Kind::unset) {
    if (value == nullptr) refuse("a deletion from a variable that is not set");
    container = call_on_host("@(like) reshape(like([]), 0, 0)", {value, 1});
  }
  container = interpreter().assign(std::move(container), subscripts, value);
}

// s(i).name = value, or a part of that field.
void replace_in_struct_array(Item& container, std::span<const Selector> selectors, const Item* value) {
  if (selectors[1].kind != Selector::Kind::field || container.kind == Kind::object ||
      container.is_on_device())
    refuse("an assignment within an element of what is not a struct array");
  const std::string& name = name_in(selectors[1]);
  Items operands = {container.kind == Kind::unset ? empty_matrix() : container};
  operands.insert(operands.end(), selectors[0].subscripts.begin(), selectors[0].subscripts.end());
  if (!std::ranges::all_of(selectors[0].subscripts, is_plain_argument))
    refuse("an object, whose methods could do anything");
  Items field;
  if (selectors.size() > 2 && !is_unset_or_empty(container) &&
      linear_index(shape_from_host(container), all(selectors[0].subscripts))) {
    const Item element = read_elements(all(operands));
    if (element.kind == Kind::structure && payload_of<Structure>(element).find(name) == nullptr)
      field.emplace_back();
    if (field.empty()) read_field(element, name, field);
  } else if (selectors.size() > 2 && !std::ranges::all_of(selectors[0].subscripts, [](const Item& item) {
               return item.number().has_value();
             })) {
    refuse("an assignment within several elements of a struct array");
  }
  field.resize(1);
  replace(field[0], selectors.subspan(2), value);
  operands.insert(operands.begin() + 1, {Item(name), field[0]});
  container = call_on_host(
      "@(s, name, value, varargin) builtin('subsasgn', s, struct('type', {'()', '.'}, 'subs', {varargin, "
      "name}), value)",
      all(operands));
}

}  // namespace

Shape shape_from_host(const Item& item) {
  if (std::optional<Shape> shape = known_shape(item)) return *std::move(shape);
  if (item.kind == Kind::object) refuse("an object, whose methods could do anything");
  const std::vector<double> extents = numbers_of(call_on_host("size", {&item, 1}).value);
  return Shape(Extents(extents.begin(), extents.end()));
}

std::optional<std::int64_t> linear_index(const Shape& shape, std::span<const Item> subscripts) {
  if (subscripts.empty()) return std::nullopt;
  const Extents extents = extents_seen(shape, subscripts.size());
  std::int64_t position = 0;
  for (std::size_t axis = subscripts.size(); axis-- > 0;) {
    const double subscript = subscripts[axis].number().value_or(0);
    if (!(subscript >= 1 && subscript <= static_cast<double>(extents[axis])) ||
        subscript != std::floor(subscript))
      return std::nullopt;
    position = position * extents[axis] + static_cast<std::int64_t>(subscript) - 1;
  }
  return position;
}

std::int64_t last_subscript(const Item& container, std::size_t position, std::size_t count) {
  if (container.kind == Kind::unset || container.kind == Kind::function || container.kind == Kind::object)
    refuse("'end' in what is not an array");
  if (const auto* array = container.as<Array>()) return extents_seen(array->shape(), count)[position];
  return extents_seen(shape_from_host(container), count)[position];
}

void read_field(const Item& container, const std::string& name, Items& results) {
  if (container.kind == Kind::data)
    return read_contents(call_on_host("@(s, name) {s.(name)}", std::array{container, Item(name)}),
                         std::array{Item(std::string(":"))}, results);
  if (container.kind != Kind::structure) refuse(fmt::format("'.{}' on what is not a struct", name));
  const Item* field = payload_of<Structure>(container).find(name);
  if (field == nullptr) fail("index:field", "a struct has no field '{}'", name);
  results.push_back(*field);
}

void read_contents(const Item& container, std::span<const Item> subscripts, Items& results) {
  if (container.kind != Kind::cells) refuse("braces on what is not a cell array");
  std::ranges::move(selected_cells(payload_of<CellArray>(container), subscripts).items,
                    std::back_inserter(results));
}

Item read_elements(std::span<const Item> operands) {
  static const PureFunction& index = pure_operator("index");
  if (operands[0].kind != Kind::cells) return call_pure(index, operands);
  return {Kind::cells, std::make_shared<CellArray>(
                           selected_cells(payload_of<CellArray>(operands[0]), operands.subspan(1)))};
}

void replace(Item& container, std::span<const Selector> selectors, const Item* value) {
  if (selectors.empty()) {
    container = value != nullptr ? *value : empty_matrix();
    return;
  }
  const Selector& selector = selectors.front();
  switch (selector.kind) {
    case Selector::Kind::field:
      return replace(field_to_replace(container, name_in(selector)), selectors.subspan(1), value);
    case Selector::Kind::contents:
      return replace(contents_to_replace(container, all(selector.subscripts)), selectors.subspan(1), value);
    case Selector::Kind::elements:
      if (selectors.size() > 1) return replace_in_struct_array(container, selectors, value);
      return replace_elements(container, all(selector.subscripts), value);
  }
}

}  // namespace gpulab::compile
