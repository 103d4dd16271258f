// Arrays inside a translated function: writing them out, measuring them and indexing them.
#pragma once

#include <span>

#include "translate/generate/code.hpp"

namespace gpulab::translate {

// [a b c]. A row of one is that number.
Term row_of(Code& code, std::span<const Term> elements);

// A number counts as a 1x1 array. `use` completes "a struct as ...".
LookupTable as_table(Code& code, const Term& term, std::string_view use);

// The extents of an array, a number or text, as int64.
std::vector<Number> extents_of(Code& code, const Term& term);

// The extent that subscript number `position` of `count` sees: the last takes in all that follow it.
Number extent_seen(Code& code, std::span<const Number> extents, std::size_t position, std::size_t count);

Number element_of(Code& code, const LookupTable& table, std::span<const Term> subscripts);

}  // namespace gpulab::translate
