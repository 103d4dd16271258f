// Does a function for every page at once. A paged Item is one array whose third dimension counts the pages.
// Both refuse what has no such form.
#pragma once

#include "compile/known.hpp"

namespace gpulab::compile {

Item paged(Array pages);

void call_on_pages(const Known& function, std::span<const Item> arguments, int outputs, Items& results);

void replace_on_pages(Item& whole, std::span<const Item> subscripts, const Item& value);

}  // namespace gpulab::compile
