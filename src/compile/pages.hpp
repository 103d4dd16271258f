// Works on every page at once: a paged Item is one array whose third dimension counts the pages.
#pragma once

#include "compile/pure_calls.hpp"

namespace gpulab::compile {

Item paged(Array pages);
bool is_paged(const Item& item);
const Array& pages_in(const Item& item);

// All that follows calls this for what has no form for all pages.
[[noreturn]] void refuse_pages();

Shape page_shape(const Item& item);

// The first page stands for all where only a size or a class is asked. It is never computed.
Item first_page(const Item& item);
Items first_pages(std::span<const Item> items);

// Its pages as `shape`, with copies of a matrix that has none.
Array on_every_page(const Item& item, const Shape& shape, std::int64_t count);

// The three subscripts that pick the same from every page. A single one picks from each page as a column.
std::vector<Value> page_subscripts(std::span<const Item> subscripts);

void replace_on_pages(Item& container, std::span<const Item> subscripts, const Item& value);

// In page_rules.cpp.
void call_on_pages(const PureFunction& function, std::span<const Item> arguments, int outputs,
                   Items& results);

}  // namespace gpulab::compile
