#include "compile/pages.hpp"

#include <algorithm>

#include "builtins/arguments.hpp"
#include "compile/indexing.hpp"

namespace gpulab::compile {

Item paged(Array pages) {
  Item item = Value(std::move(pages));
  item.kind = Item::Kind::paged;
  return item;
}

bool is_paged(const Item& item) { return item.kind == Item::Kind::paged; }
const Array& pages_in(const Item& item) { return std::get<Array>(item.value); }

void refuse_pages() { refuse("a call that cannot take all pages at once"); }

Shape page_shape(const Item& item) {
  const auto shape = known_shape(item);
  if (!shape || shape->rank() > 2 || shape->count() == 0) refuse_pages();
  return *shape;
}

Item first_page(const Item& item) {
  if (!is_paged(item)) return item;
  const Shape shape = page_shape(item);
  return Value(view(pages_in(item), Layout::dense(shape.count()), shape));
}

Items first_pages(std::span<const Item> items) {
  Items firsts;
  std::ranges::transform(items, std::back_inserter(firsts), first_page);
  return firsts;
}

Array on_every_page(const Item& item, const Shape& shape, std::int64_t count) {
  const Shape own = page_shape(item).is_scalar() ? Shape{1, 1} : shape;
  const Array array = to_array(item.value);
  return expand(array.reshaped(own.with(2, array.shape()[2])), shape.with(2, count));
}

std::vector<Value> page_subscripts(std::span<const Item> subscripts) {
  if (subscripts.empty() || subscripts.size() > 2 || !std::ranges::all_of(subscripts, is_plain_argument))
    refuse_pages();
  return {subscripts[0].value, subscripts.size() == 2 ? subscripts[1].value : number(1), ":"};
}

void replace_on_pages(Item& container, std::span<const Item> subscripts, const Item& value) {
  const Shape shape = page_shape(container);
  const std::int64_t count = pages_in(is_paged(container) ? container : value).shape()[2];
  std::vector<Value> values = page_subscripts(subscripts);
  // One page shows that the sizes fit, and that nothing grows.
  Item trial = first_page(container);
  const Item first_value = first_page(value);
  replace(trial, std::array{Selector{Selector::Kind::elements, {subscripts.begin(), subscripts.end()}}},
          &first_value);
  if (page_shape(trial) != shape) refuse_pages();
  const Array target =
      on_every_page(container, subscripts.size() == 1 ? Shape{shape.count(), 1} : shape, count);
  values.insert(values.begin(), target);
  const Shape region = shape_of(function_named("index")(values).front()).with(2, 1);
  values.insert(values.begin() + 1, on_every_page(value, region, count));
  container = paged(to_array(function_named("assign")(values).front()).reshaped(shape.with(2, count)));
}

}  // namespace gpulab::compile
