// Reads and replaces parts of arrays, structs and cell arrays.
#pragma once

#include "compile/item.hpp"

namespace gpulab::compile {

// One step of x(i).name{j}. A field's subscript is its name.
struct Pick {
  enum class Kind : std::uint8_t { elements, contents, field };

  Kind kind;
  Items subscripts;
};

// The zero-based place of one element, if each subscript is one number in range.
std::optional<std::int64_t> place_in(const Shape& shape, std::span<const Item> subscripts);

// What `end` stands for in the subscript at `position` of `count`.
std::int64_t last_subscript(const Item& whole, std::size_t position, std::size_t count);

// These append to `results`, as many values as there are.
void read_field(const Item& whole, const std::string& name, Items& results);
void read_contents(const Item& whole, std::span<const Item> subscripts, Items& results);

// The first of `operands` is the whole, and the others are its subscripts.
Item read_elements(std::span<const Item> operands);

// Without a value, the elements are deleted. After an exception `whole` holds anything.
void replace(Item& whole, std::span<const Pick> picks, const Item* value);

// Of any array. It asks the host if it must.
Shape shape_from_host(const Item& item);

}  // namespace gpulab::compile
