// Reads and replaces parts of arrays, structs and cell arrays.
#pragma once

#include "compile/item.hpp"

namespace gpulab::compile {

// One step of x(i).name{j}. A field's subscript is its name.
struct Selector {
  enum class Kind : std::uint8_t { elements, contents, field };

  Kind kind;
  Items subscripts;
};

// The zero-based index of one element, if each subscript is one number in range.
std::optional<std::int64_t> linear_index(const Shape& shape, std::span<const Item> subscripts);

// What `end` stands for in the subscript at `position` of `count`.
std::int64_t last_subscript(const Item& container, std::size_t position, std::size_t count);

// These append to `results`, as many values as there are.
void read_field(const Item& container, const std::string& name, Items& results);
void read_contents(const Item& container, std::span<const Item> subscripts, Items& results);

// The first of `operands` is the container, and the others are its subscripts.
Item read_elements(std::span<const Item> operands);

// Without a value, the elements are deleted. After an exception `container` holds anything.
void replace(Item& container, std::span<const Selector> selectors, const Item* value);

// Of any array. It asks the host if it must.
Shape shape_from_host(const Item& item);

}  // namespace gpulab::compile
